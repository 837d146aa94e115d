import { expect, onTestFinished, test, vi } from "vitest";
import { apiKeyOf, baseUrlOf } from "./provider-access.ts";
import { PROVIDER_PRESETS } from "./provider-presets.ts";

const access = (change) => ({ kind: "openai-compatible", baseUrl: null, apiKey: null, ...change });

test("a provider's own address does not come from the SDK's variables", () => {
  vi.stubEnv("OPENAI_BASE_URL", "http://elsewhere.test/v1");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(baseUrlOf(access({ kind: "openai" }))).toBe("https://api.openai.com/v1");
});

test("a pasted address and key are tidied", () => {
  expect(baseUrlOf(access({ baseUrl: " http://box.test:1/v1/ " }))).toBe("http://box.test:1/v1");
  expect(apiKeyOf(access({ apiKey: " sk-1\n" }))).toBe("sk-1");
});

test.each([
  null,
  "box.test:1/v1",
  "ftp://box.test",
  "http://me:secret@box.test",
  "http://box.test?key=secret",
])("the address %s is refused without being repeated", (baseUrl) => {
  expect(() => baseUrlOf(access({ baseUrl }))).toThrow(/^The provider(?!.*secret)/);
});

test.each(["sk-1\nsk-2", "sk-…1"])("the key %j, which no header can carry, is refused", (apiKey) => {
  expect(() => apiKeyOf(access({ apiKey }))).toThrow(/Copy it again/);
});

test("every ready choice but the open one leads to a versioned address", () => {
  for (const { id, kind, baseUrl } of PROVIDER_PRESETS) {
    if (id !== "openai-compatible") expect(baseUrlOf(access({ kind, baseUrl }))).toMatch(/\/v1(beta)?$/);
  }
});
