import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { modelCalls } from "../../../db/schema/index.ts";
import { startFakeHub } from "../../../e2e/fakes/model-hub.ts";
import { readReply, startInProcess } from "../../../e2e/support/in-process.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { loadBackgroundRoute } from "../routing/load-route.ts";
import { TRIAL } from "./trial-model.ts";

test("the trial model is downloaded, answers through an ordinary run, and gives way to a proper one", async () => {
  await using hub = await startFakeHub();
  const dataDir = await mkdtemp(join(tmpdir(), "troupe-trial-"));
  onTestFinished(() => rm(dataDir, { recursive: true }));
  const t = await startInProcess({ config: { model: {}, dataDir, modelHubUrl: hub.url } });
  const { trialModel, models } = t.api;
  const state = () => expect.poll(() => trialModel.get.query());

  hub.weights = "stalled";
  await trialModel.install.mutate();
  await expect.poll(() => hub.requests).toContain("model.safetensors");
  await state().toMatchObject({ busy: true, megabytesReceived: 0 });
  await trialModel.discard.mutate();
  await state().toMatchObject({ busy: false, downloaded: false, problem: null });

  const failures = {
    missing: "answered 404 for model.safetensors). Try again later",
    cut: "could not be downloaded",
    damaged: "could not be loaded",
  };
  for (const fault of ["missing", "cut", "damaged"] as const) {
    hub.weights = fault;
    await trialModel.install.mutate();
    await state().toMatchObject({
      busy: false,
      downloaded: false,
      added: false,
      problem: expect.stringContaining(failures[fault]),
    });
  }

  hub.weights = "whole";
  await Promise.all([trialModel.install.mutate(), trialModel.install.mutate()]);
  await state().toMatchObject({ added: true, busy: false, problem: null });
  const { providers } = await models.list.query();
  expect(providers).toMatchObject([
    { models: [{ name: TRIAL.name, isDefault: true, tools: false, vision: false }] },
  ]);

  // Being free, it fits under a limit in money that would stop any other model.
  await t.api.budgets.save.mutate({
    limit: { spaceId: t.homeId, scope: "each_person", measure: "money", period: "day", hard: 0.0001 },
  });
  const chat = await t.api.chat.create.mutate();
  const reply = await readReply(await t.send(chat.id, "Who are you?")).end;
  expect(reply).toMatchObject({ text: "Hello from here", error: undefined });
  await t.settled(1);
  expect(await t.db.select().from(modelCalls)).toMatchObject([
    { modelName: TRIAL.name, state: "complete", cost: 0, outputTokens: 4, estimated: false },
  ]);
  const inspected = JSON.stringify(await t.api.runs.inspect.query({ id: reply.runId ?? "" }));
  expect(inspected).toContain(`${TRIAL.address}/chat/completions`);
  expect((await models.try.mutate({ id: providers[0].models[0].id })).reply).toBe("Hello from here");

  const background = loadBackgroundRoute(t.troupe().services, await loadCascade(t.db, {}), "summary");
  await expect(background).rejects.toThrow("too small to write summaries");
  await expect(trialModel.discard.mutate()).rejects.toThrow("Remove it there first");

  // Variables make a connection of their own, and do not bend the trial's to their address.
  await t.restart(() => Object.assign(t.config.model, { url: t.model.url, id: t.model.modelId }));
  expect((await models.list.query()).providers.map(({ models }) => models)).toMatchObject([
    [{ name: TRIAL.name, isDefault: false }],
    [{ name: t.model.modelId, isDefault: true, tools: true }],
  ]);
  await models.removeProvider.mutate({ id: providers[0].id });
  await trialModel.discard.mutate();
  await state().toMatchObject({ added: false, downloaded: false });
});
