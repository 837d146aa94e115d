import { onTestFinished } from "vitest";
import type { ModelTarget } from "../../../server/models/model-target.ts";
import type { ProviderKind } from "../../../server/models/provider-kinds.ts";
import { type FakeModelOptions, startFakeModel } from "./index.ts";

export const TEST_KEY = "sk-right-0123456789";

/** A fake for one kind of provider and a target that points at it, for the length of a Vitest test. */
export async function startTarget(kind: ProviderKind, options: Partial<FakeModelOptions> = {}) {
  const format = kind === "openai-compatible" ? "openai" : kind;
  const fake = await startFakeModel({ format, apiKey: TEST_KEY, ...options });
  onTestFinished(fake.close);
  const target: ModelTarget = {
    provider: { kind, baseUrl: fake.url, apiKey: TEST_KEY },
    modelId: fake.modelId,
    contextWindow: 8192,
    maxOutputTokens: 256,
    vision: true,
  };
  return { fake, target };
}
