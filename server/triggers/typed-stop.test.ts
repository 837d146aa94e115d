import { expect, test } from "vitest";
import { messages, runs } from "../../db/schema/index.ts";
import { readReply } from "../../e2e/support/in-process.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";
import { saysStop } from "./typed-stop.ts";

test.each([
  ["stop", true],
  ["<@1> STOP!!", true],
  ["Ann Marie, stop.", true],
  ["stop, bard", true],
  ["don't stop", false],
  ["stop at the inn", false],
  ["stopwatch", false],
  ["<@2> stop", false],
])("%s says stop: %s", (content, expected) => {
  const mentions = [{ token: "<@1>", kind: "self", id: "1", name: "Bot" }];
  const cast = [{ name: "Ann Marie", triggerWords: ["ann", "bard", "stop"] }];
  expect(saysStop({ content, mentions }, cast)).toBe(expected);
});

async function answering(t, say) {
  const held = t.model.hold();
  await say();
  const request = await held.requested;
  held.send("Once upon a");
  const [{ id }] = (await t.api.runs.list.query({})).items;
  await expect.poll(() => t.troupe().services.drafts.get(id)?.text).toBe("Once upon a");
  return request;
}

test("it cuts only one's own reply short, ahead of any limit, and keeps its text and usage", async () => {
  const t = await startTavern();
  await t.set({ personCooldown: 600 });
  const request = await answering(t, () => t.ada.mention(t.general, "Tell a story"));
  t.bram.mention(t.general, "stop");
  await t.admitted(2);
  expect(request.aborted).toBe(false);

  t.model.queue("Stop what?");
  t.ada.mention(t.general, "stop");
  expect(await t.ran(2)).toMatchObject([{ state: "cancelled" }, { state: "done" }]);
  expect(request.aborted).toBe(true);
  expect(shown(t.general)).toEqual(["bot: Once upon a", "bot: Stop what?"]);
  expect(await t.db.select().from(messages)).toContainEqual(
    expect.objectContaining({ content: "Once upon a", partial: true }),
  );
  expect((await t.db.select().from(runs)).every(({ usage }) => usage.outputTokens > 0)).toBe(true);
  expect(await t.silences(1)).toEqual([expect.stringContaining("“stop”")]);
});

test("with the setting, the persona acknowledges it, in the web chat too", async () => {
  const t = await startTavern();
  await t.set({ acknowledgeStop: true });
  const chat = await t.api.chat.create.mutate({ spaceId: t.tavernId });
  await answering(t, () => t.send(chat.id, "Tell a story"));
  t.model.queue("As you wish.");
  expect((await readReply(await t.send(chat.id, "stop")).end).text).toBe("As you wish.");
  expect(t.model.lastRequest().prompt).toMatch(/Once upon a.*asked to stop/s);
  expect(t.model.lastRequest().body.tools).toEqual(t.model.requests[0].body.tools);
});

test("a deadline stops a reply in the same way", async () => {
  const t = await startTavern();
  await t.set({ replySeconds: 1 });
  t.model.hold();
  t.ada.mention(t.general, "Tell a story");
  expect(await t.ran(1)).toMatchObject([
    { state: "cancelled", reason: expect.stringContaining("time limit of 1 s") },
  ]);
  expect(shown(t.general)).toEqual([expect.stringContaining("can't answer right now")]);
});
