import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MODEL_CACHE } from "../../../e2e/bench/open-bench.ts";
import { startFakeModel } from "../../../e2e/fakes/models/index.ts";
import { startSearching } from "../../../e2e/support/start-searching.ts";
import { TEXT_ONLY } from "./embed-now.ts";
import { embedSpace } from "./embed-space.ts";
import { LOCAL_MODELS } from "./local-models.ts";
import { startLocalModel } from "./start-local-model.ts";

test("the real model recalls a paraphrase that shares no word with the memory", {
  timeout: 300_000,
}, async () => {
  const t = await startSearching({
    config: { embeddings: "local", dataDir: MODEL_CACHE, modelHubUrl: process.env.HF_ENDPOINT },
  });
  const [memory, paraphrase] = ["My automobile broke down on the motorway", "Any car trouble?"];
  await t.remember(
    memory,
    "I am allergic to peanuts",
    "Hello! How are you?",
    "Моя сестра живёт в Казани",
    "Mi hermana vive en Sevilla",
  );
  expect(await embedSpace(t.troupe().services, t.homeId)).toEqual({});
  expect(existsSync(join(MODEL_CACHE, "models", LOCAL_MODELS.local.id))).toBe(true);

  expect(await t.found(paraphrase, { by: "text" })).toEqual([]);
  expect(await t.recalled(paraphrase, { patient: true })).toEqual([memory]);
  for (const unrelated of [
    "What is the capital of Mongolia?",
    "hi, how are you?",
    "Какая завтра погода?",
    "¿Cuál es la capital de Perú?",
  ])
    expect(await t.recalled(unrelated, { patient: true }), unrelated).toEqual([]);
  expect((await t.search("Где моя сестра?")).textOnly).toBe(TEXT_ONLY.foreign);
});

test("a model that cannot be downloaded names the cause and the remedy", async () => {
  await using server = await startFakeModel({ format: "openai" });
  const folder = await mkdtemp(join(tmpdir(), "troupe-models-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const model = startLocalModel({ model: LOCAL_MODELS.local, folder, hubUrl: server.url });
  await expect(model.embed("Hello", new AbortController().signal, true)).rejects.toThrow(
    /could not be downloaded from 127\.0\.0\.1.*choose a provider's model/,
  );
  await model.close();
});
