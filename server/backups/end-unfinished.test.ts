import { expect, test } from "vitest";
import { approvals, conversations, outbox, schedules } from "../../db/schema/index.ts";
import { startAsking } from "../../e2e/support/start-asking.ts";
import { endUnfinished, RESTORED } from "./end-unfinished.ts";

test("what waited or has fallen due is passed over with a reason, and what lies ahead stays", async () => {
  const t = await startAsking();
  await t.ask();
  await t.ran(1);
  const [{ id: conversationId }] = await t.db.select().from(conversations);
  const [{ id: personaId }] = await t.api.personas.list.query({ spaceId: t.tavernId });
  const [past, future] = [-1, 1].map((days) => new Date(Date.now() + days * 86_400_000));

  await t.restart(async () => {
    const where = { conversationId, personaId };
    await t.db.delete(outbox);
    await t.db.insert(outbox).values([
      { ...where, content: "Waiting", state: "waiting" },
      { ...where, content: "Due", state: "scheduled", scheduled: {}, deliverAt: past },
      { ...where, content: "Later", state: "scheduled", scheduled: {}, deliverAt: future },
    ]);
    const prompt = { ...where, kind: "prompt", timeZone: "UTC" } as const;
    await t.db.insert(schedules).values([
      { ...prompt, text: "Ahead", nextAt: future },
      { ...prompt, text: "Once", nextAt: past },
      { ...prompt, text: "Repeating", nextAt: past, cron: "0 3 29 2 *" },
    ]);
    expect(await t.db.transaction(endUnfinished)).toEqual({ replies: 1, messages: 2, schedules: 2 });
  });

  expect(await t.db.select().from(approvals)).toMatchObject([{ state: "withdrawn" }]);
  const listed = { state: "failed", problem: RESTORED, undeliveredAt: expect.any(Date) };
  expect(await t.db.select().from(outbox).orderBy(outbox.seq)).toMatchObject([
    listed,
    listed,
    { state: "scheduled" },
  ]);
  const [ahead, repeating, ...rest] = await t.db.select().from(schedules).orderBy(schedules.text);
  expect([ahead.nextAt, repeating.nextAt > new Date(), rest]).toEqual([future, true, []]);
});
