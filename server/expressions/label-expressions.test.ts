import { expect, test } from "vitest";
import { models } from "../../db/schema/index.ts";
import { galleryOf } from "../../e2e/support/expression-gallery.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

const LABEL = 'Sure!\n```json\n{"emotion": "joy", "description": "A gold\\nsquare"}\n```';

test("a model fills in blank labels, through a restart, a cancellation and failures", async () => {
  const t = await startInProcess();
  const spaceId = t.homeId;
  const gallery = galleryOf(t, spaceId);
  const start = () => t.api.expressions.startLabelling.mutate({ spaceId });
  const progress = () => expect.poll(async () => (await gallery.list()).progress);
  await gallery.upload({ name: "Typed", emotion: "calm", description: "Mine" });
  await gallery.addLink("Link");
  for (const name of ["One", "Two", "Three", "Four"]) await gallery.upload({ name });

  expect((await gallery.list()).visionModel).toBeNull();
  await expect(start()).rejects.toThrow(/No model here can see/);
  await t.db.update(models).set({ vision: true });

  const cancelled = t.model.hold();
  expect(await start()).toEqual({ queued: 4 });
  const request = await cancelled.requested;
  expect(request.rawBody).toContain("data:image/jpeg;base64,");
  await t.api.expressions.stopLabelling.mutate({ spaceId });
  await request.closed;
  await progress().toBeNull();

  t.model.queue({ status: 429, retryAfter: 0 }, LABEL);
  const [interrupted, overtaken] = [t.model.hold(), t.model.hold()];
  await start();
  await interrupted.requested;
  await t.restart();
  await overtaken.requested;
  await progress().toEqual({ total: 4, waiting: 3, done: 1, failed: 0 });
  await gallery.change("Two", { emotion: "typed meanwhile" });
  t.model.queue("I would rather not.", LABEL);
  overtaken.send(LABEL);
  overtaken.finish();
  await progress().toEqual({ total: 4, waiting: 0, done: 3, failed: 1 });
  expect((await gallery.list()).items).toMatchObject([
    { name: "Four", emotion: "joy", description: "A gold square", labelledByModel: true },
    { name: "Link", emotion: "" },
    { name: "One", emotion: "joy" },
    { name: "Three", emotion: "", labelProblem: expect.stringMatching(/not a label/) },
    { name: "Two", emotion: "typed meanwhile", description: "A gold square" },
    { name: "Typed", emotion: "calm", description: "Mine", labelledByModel: false },
  ]);

  // A refused key is not tried on each of them.
  await gallery.upload({ name: "Five" });
  t.model.defaultReply = { status: 401 };
  const before = t.model.requests.length;
  await start();
  await progress().toEqual({ total: 2, waiting: 0, done: 0, failed: 2 });
  expect(t.model.requests).toHaveLength(before + 1);
});
