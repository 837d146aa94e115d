import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { runs, tapeEntries } from "../../db/schema/index.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { assertMove, IllegalMoveError, moveRun } from "./run-state.ts";
import { readTape } from "./tape.ts";

const STATES = runs.state.enumValues;
const LEGAL = [
  "accepted → in_progress",
  "accepted → failed",
  "accepted → cancelled",
  "in_progress → in_progress",
  "in_progress → pending_approval",
  "pending_approval → accepted",
  "pending_approval → failed",
  "pending_approval → cancelled",
  "in_progress → done",
  "in_progress → failed",
  "in_progress → cancelled",
];

test.each(STATES.flatMap((from) => STATES.map((to) => [from, to])))("%s → %s", (from, to) => {
  const move = () => assertMove(from, to);
  if (LEGAL.includes(`${from} → ${to}`)) expect(move).not.toThrow();
  else expect(move).toThrow(IllegalMoveError);
});

test("a worker that was given up for dead can no longer end its run", async () => {
  const t = await startInProcess();
  const held = t.model.hold();
  const chat = await t.api.chat.create.mutate({});
  await t.send(chat.id, "Hello");
  await held.requested;

  const [run] = await t.db.select().from(runs);
  const restarted = await t.db.transaction((tx) => moveRun(t.troupe().services, tx, run, "in_progress"));
  held.send("From the stale worker.");
  held.finish();
  await t.settled(1);

  expect(await t.db.select().from(runs)).toMatchObject([
    { state: "in_progress", attempt: restarted.attempt },
  ]);
  expect((await t.api.chat.get.query(chat)).messages.at(-1).content).toBe("Hello");
});

test("a tape records the run in order, and allows no change but a redaction", async () => {
  const t = await startInProcess();
  const chat = await t.api.chat.create.mutate({});
  const { runId } = await readReply(await t.send(chat.id, "Hello")).end;
  const types = async () => [...new Set((await readTape(t.db, runId)).map(({ type }) => type))];
  expect(await types()).toEqual(["state", "recall", "route", "request", "text", "generated", "delivered"]);

  const text = eq(tapeEntries.type, "text");
  const refused = { cause: { message: expect.stringContaining("append-only") } };
  await expect(
    t.db
      .update(tapeEntries)
      .set({ data: { text: "forged" } })
      .where(text),
  ).rejects.toMatchObject(refused);
  await expect(t.db.delete(tapeEntries).where(text)).rejects.toMatchObject(refused);

  const asked = (await t.api.chat.get.query(chat)).messages[1];
  await t.db
    .update(tapeEntries)
    .set({ data: null })
    .where(sql`${asked.id} = any(${tapeEntries.sourceMessageIds})`);
  expect(await types()).toEqual(["state", "recall", "route", "redacted", "generated", "delivered"]);
});
