import { eq } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { accounts } from "../../../db/schema/index.ts";
import { startInProcess } from "../../../e2e/support/in-process.ts";

const ROLL = { name: "roll_dice", input: { dice: "1d1+41" } };

/** A tab that reads the stream. `heard` waits for an event that comes after the last one waited for. */
async function openTab({ request }) {
  const left = new AbortController();
  onTestFinished(() => left.abort());
  const { body } = await request("/api/chats/live", { signal: left.signal });
  const [events, texts] = [[], {}];
  async function read() {
    for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
      const event = JSON.parse(chunk.slice("data: ".length));
      events.push(event);
      if (event.type === "text")
        texts[event.runId] = (texts[event.runId] ?? "").slice(0, event.at) + event.text;
    }
  }
  const ended = read();
  await expect.poll(() => events[0]).toEqual({ type: "hello" });
  return {
    events,
    ended,
    shows: (...all) => expect.poll(() => Object.values(texts)).toEqual(all),
    async hears(event, act) {
      const known = events.length;
      await act();
      await expect.poll(() => events.slice(known)).toContainEqual(event);
    },
  };
}

test("a person's stream follows their chats alone, catches up, and ends with their session", async () => {
  const t = await startInProcess();
  const guest = await t.signedInAs({ [t.homeId]: "member" });
  const [tab, owners] = [await openTab(guest), await openTab(t)];
  let id;
  await tab.hears({ type: "list" }, async () => ({ id } = await guest.api.chat.create.mutate({})));
  const changed = { type: "changed", ids: [id] };

  const story = t.model.hold();
  await tab.hears(changed, () => guest.send(id, "Tell me a story"));
  story.send("Once upon");
  await tab.shows("Once upon");
  const late = await openTab(guest);
  await late.shows("Once upon");
  story.send(" a time.");
  story.finish();
  await t.settled(1);
  t.model.queue("The end.");
  await guest.send(id, "And then?");
  await t.settled(2);
  await Promise.all([tab, late].map((one) => one.shows("Once upon a time.", "The end.")));

  const { messages } = await guest.api.chat.get.query({ id });
  const messageId = messages[2].id;
  await tab.hears({ type: "list" }, () => guest.api.chat.rename.mutate({ id, title: "Tales" }));
  await tab.hears(changed, () => guest.api.chat.pin.mutate({ id, messageId, pinned: true }));
  await tab.hears(changed, () => guest.api.chat.deleteMessage.mutate({ id, messageId }));
  expect(owners.events.filter(({ type }) => type !== "idle")).toEqual([{ type: "hello" }]);

  const secret = t.model.hold();
  const [account] = await t.db.select().from(accounts);
  const next = { sessionVersion: account.sessionVersion + 1 };
  await t.db.update(accounts).set(next).where(eq(accounts.id, account.id));
  await t.visitor({ accountId: account.id, version: next.sessionVersion }).send(id, "Between us");
  secret.send("Not for the old session.");
  await tab.ended;
  await tab.shows("Once upon a time.", "The end.");
  secret.finish();
  await t.settled(3);
});

test("tool steps show as they run, wait, end and fail, and a paused reply lets the next message pass", async () => {
  const t = await startInProcess();
  await t.api.tools.setPolicy.mutate({ scope: { spaceId: t.homeId }, tool: "roll_dice", policy: "ask" });
  const { id } = await t.api.chat.create.mutate({});
  const read = () => t.api.chat.get.query({ id });
  const tab = await openTab(t);

  t.model.queue(
    { calls: [{ name: "make_tea", input: { withMilk: true, cups: [1, 2] } }, ROLL] },
    "Meanwhile.",
    "42!",
  );
  await t.send(id, "Roll for me");
  await t.settled(1);
  const [paused] = (await read()).replies;
  expect(paused).toMatchObject({
    state: "paused",
    steps: [
      { label: "Make tea", state: "failed" },
      { label: "Roll dice", state: "waiting" },
    ],
  });
  expect(await t.api.chat.steps.query({ id, runId: paused.runId })).toMatchObject([
    {
      asked: [
        { name: "With milk", value: "Yes" },
        { name: "Cups", value: "1, 2" },
      ],
      answer: expect.stringContaining("no such tool"),
    },
    { asked: [{ name: "Dice", value: "1d1+41" }], answer: "" },
  ]);

  await t.send(id, "Still there?");
  await t.settled(2);
  expect((await read()).replies).toEqual([paused]);
  const [approval] = (await t.api.approvals.list.query({})).waiting;
  await tab.hears({ type: "changed", ids: [id] }, () =>
    t.api.approvals.decide.mutate({ id: approval.id, decision: "once" }),
  );
  await t.settled(2);
  await tab.shows("Meanwhile.", "42!");
  const { replies, messages } = await read();
  expect(replies).toEqual([]);
  expect(messages.at(-1).steps).toMatchObject([
    { state: "failed" },
    { key: paused.steps[1].key, state: "done" },
  ]);
  expect((await t.api.chat.steps.query({ id, runId: paused.runId }))[1].answer).toContain("42");

  t.model.queue({ calls: [{ name: "run_javascript", input: { code: "for (;;);" } }] });
  await t.send(id, "Count for ever");
  await expect.poll(async () => (await read()).replies[0]?.steps).toMatchObject([{ state: "running" }]);
  await t.api.chat.stop.mutate({ id });
  await t.settled(3);
  expect((await read()).replies).toEqual([]);
});
