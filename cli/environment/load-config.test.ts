import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { loadConfig, VARIABLE_NAMES } from "./load-config.ts";

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "troupe-config-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

test("an empty variable counts as unset", () => {
  const empty = Object.fromEntries(VARIABLE_NAMES.map((name) => [name, ""]));
  expect(loadConfig(empty, folder)).toEqual({
    port: 3000,
    host: "127.0.0.1",
    dataDir: join(folder, ".troupe"),
    model: {},
    discord: {},
    telegram: {},
  });
});

test("the environment wins over .env", () => {
  writeFileSync(join(folder, ".env"), "PORT=1\nTROUPE_MODEL=from-file\nTROUPE_DATA_DIR=~/troupe");
  expect(loadConfig({ PORT: "2", TROUPE_MODEL: "" }, folder)).toMatchObject({
    port: 2,
    model: { id: "from-file" },
    dataDir: join(homedir(), "troupe"),
  });
});

test("tidies what was pasted", () => {
  const env = {
    HOST: "[::1]",
    TROUPE_URL: "https://Troupe.example.com/",
    TROUPE_MODEL_PROVIDER: "Anthropic",
    TROUPE_MODEL_URL: "http://localhost:11434/v1/",
    TROUPE_MODEL_KEY: " key\n",
    TROUPE_MODEL_CONTEXT: "8192",
  };
  expect(loadConfig(env, folder)).toMatchObject({
    host: "::1",
    publicUrl: "https://troupe.example.com",
    model: { provider: "anthropic", url: "http://localhost:11434/v1", key: "key", contextWindow: 8192 },
  });
});

test.each([
  ["PORT", "70000"],
  ["PORT", "0x50"],
  ["TROUPE_URL", "my.example.org"],
  ["TROUPE_URL", "https://example.org/troupe"],
  ["DATABASE_URL", "mysql://me:hunter2@db/troupe"],
  ["TROUPE_MODEL_PROVIDER", "ollama"],
  ["TROUPE_MODEL_URL", "localhost:11434"],
  ["TROUPE_MODEL_CONTEXT", "32k"],
  ["TROUPE_MODEL_KEY", "sk-abc…"],
])("refuses %s=%s by name, without repeating the value", (name, value) => {
  const load = () => loadConfig({ [name]: value }, folder);
  expect(load).toThrow(new RegExp(`^${name} (must|holds) [^\\n]+$`));
  expect(load).not.toThrow(value);
});

test("every variable is documented", () => {
  const manual = readFileSync(new URL("../../docs/configuration.md", import.meta.url), "utf8");
  expect(VARIABLE_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
