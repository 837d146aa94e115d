import { eq, sql } from "drizzle-orm";
import { pino } from "pino";
import { expect, test } from "vitest";
import { wire } from "../../cli/wire.ts";
import { outbox } from "../../db/schema/index.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";
import { type MessageToSchedule, scheduleMessage } from "./schedule-message.ts";
import { untilDelivered } from "./until-delivered.ts";

const DAY_MS = 86_400_000;

test("in a chat, a message waits unseen, passes a reply that is being written, and stays on the page through a swipe", async () => {
  const t = await startTavern();
  const { id } = await t.api.chat.create.mutate({});
  const read = async () =>
    (await t.api.chat.get.query({ id })).messages.filter(({ content }) => content.startsWith("#"));
  const texts = async () => (await read()).map(({ content }) => content);
  const { persona } = await t.api.chat.get.query({ id });
  const schedule = (content: string, delayMs: number, more?: Partial<MessageToSchedule>, lane?: "system") =>
    t.db.transaction((tx) =>
      scheduleMessage(
        t.troupe().services,
        tx,
        { conversationId: id, personaId: persona.id, content, ...more },
        delayMs,
        lane,
      ),
    );
  const arrives = (entry: { id: string }) =>
    untilDelivered(t.troupe().services, entry.id, new AbortController().signal);

  await schedule("# Tomorrow", DAY_MS);
  const held = t.model.hold();
  await t.send(id, "# Hello");
  await held.requested;
  expect(t.model.lastRequest().prompt).not.toContain("Tomorrow");
  await arrives(await schedule("# Briefing", 50, { personaId: null, authorName: "The inn" }));
  held.send("# Reply");
  held.finish();
  await t.ran(1);
  expect(await read()).toMatchObject([
    { content: "# Hello" },
    { role: "system", authorName: "The inn" },
    { content: "# Reply" },
  ]);

  const replyId = (await read())[2].id;
  const again = t.model.hold();
  await t.api.chat.command.mutate({ id, name: "retry" });
  await again.requested;
  await arrives(await schedule("# Tea", 0));
  again.send("# Another");
  again.finish();
  await t.ran(1);
  expect((await texts()).slice(2)).toEqual(["# Another", "# Tea"]);

  await expect(arrives(await schedule("# Stale", 0, { followsId: replyId }))).rejects.toThrow(
    "no longer part",
  );
  await arrives(await schedule("# Hint", 0, {}, "system"));
  expect((await t.api.chat.get.query({ id, lane: "system" })).messages).toMatchObject([
    { content: "# Hint" },
  ]);
  expect(await texts()).toHaveLength(4);
  await expect(schedule("# Back", -1)).rejects.toThrow("Choose a time");
});

test("in a channel, what fell due during downtime arrives once and in order, with two processes and a lost answer", async () => {
  const t = await startTavern();
  const spaceId = t.tavernId;
  const [{ id: channelId }] = await t.api.spaces.channels.query({ spaceId });
  const add = (text: string, delayMs: number, personaId: string | null = null) =>
    t.api.schedules.addMessage.mutate({ spaceId, channelId, personaId, text, delayMs });
  await add("Third, @everyone", 3 * DAY_MS);
  await add("First", DAY_MS, await t.addPersona("Moss", []));
  await add("Second", 2 * DAY_MS);
  const [cancelled, restored] = [await add("Never", DAY_MS), await add("Fourth", 4 * DAY_MS)];
  for (const { id } of [cancelled, restored]) await t.api.schedules.cancel.mutate({ spaceId, id });
  await t.api.schedules.restore.mutate({ spaceId, id: restored.id });
  expect((await t.api.schedules.list.query({ spaceId })).items.map(({ text }) => text)).toEqual([
    "First",
    "Second",
    "Third, @everyone",
    "Fourth",
  ]);

  t.discord.nextSend.losesResponse();
  const other = await wire({
    config: t.config,
    database: t.database,
    secret: "a secret for tests alone",
    log: pino({ enabled: false }),
  });
  await t.restart(async () => {
    await t.db.update(outbox).set({ deliverAt: sql`${outbox.deliverAt} - interval '9 days'` });
    await other.start();
  });
  await expect.poll(() => t.db.$count(outbox, eq(outbox.state, "delivered"))).toBe(4);
  await t.settled(0);
  await other.stop();
  expect(shown(t.general)).toEqual(["Moss: First", "bot: Second", "bot: Third, @everyone", "bot: Fourth"]);
  expect(t.general.posts[2].pinged.everyone).toBe(false);

  t.general.update({ botLacks: ["send"] });
  await add("Refused", 0);
  await t.settled(0);
  expect((await t.api.schedules.list.query({ spaceId })).items).toMatchObject([
    { text: "Refused", failed: true, problem: expect.stringContaining("may not write") },
  ]);
});
