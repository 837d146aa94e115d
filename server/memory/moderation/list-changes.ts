import { and, countDistinct, desc, eq, gt, inArray, lt, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memories, memoryChanges, people } from "../../../db/schema/index.ts";
import type { Caller } from "../../services.ts";
import { excerpt } from "../../text.ts";
import type { MemoryChange } from "../facts/change-memories.ts";
import { DAYS_FOR_UNDO } from "./moderation-schema.ts";
import { isUndone, mayBeUndone } from "./undo-batch.ts";
import { openView, type View } from "./view.ts";

const PAGE = 25;
const SAMPLES = 3;
const LONGEST_HISTORY = 50;

const ofMemory = eq(memories.id, memoryChanges.memoryId);

function selectChanges(db: Queryable, view: View, which: SQL | undefined) {
  return db
    .select({ change: memoryChanges, byName: people.name, undone: isUndone })
    .from(memoryChanges)
    .innerJoin(memories, ofMemory)
    .leftJoin(people, eq(people.id, memoryChanges.byId))
    .where(and(view.changeVisible, which));
}

const describe = ({ change, byName }: { change: MemoryChange; byName: string | null }) => ({
  id: change.id,
  batchId: change.batchId,
  memoryId: change.memoryId,
  reason: change.reason,
  at: change.createdAt,
  by: { kind: change.byKind, name: byName },
  text: change.after.text,
  /** Only where the words changed. */
  oldText: change.before && change.before.text !== change.after.text ? change.before.text : null,
});

/** One memory's changes, newest first. */
export async function loadHistory(db: Queryable, view: View, memoryId: string) {
  const rows = await selectChanges(db, view, eq(memoryChanges.memoryId, memoryId))
    .orderBy(desc(memoryChanges.seq))
    .limit(LONGEST_HISTORY);
  const sizes = await db
    .select({ batchId: memoryChanges.batchId, count: countDistinct(memoryChanges.memoryId) })
    .from(memoryChanges)
    .innerJoin(memories, ofMemory)
    .where(
      and(
        view.changeVisible,
        inArray(
          memoryChanges.batchId,
          rows.map(({ change }) => change.batchId),
        ),
      ),
    )
    .groupBy(memoryChanges.batchId);
  return rows.map((row) => ({
    ...describe(row),
    undone: row.undone,
    canUndo: !row.undone && mayBeUndone(row.change),
    /** How many more memories the same action changed. */
    others: (sizes.find(({ batchId }) => batchId === row.change.batchId)?.count ?? 1) - 1,
  }));
}

interface ChangeListing {
  spaceId: string;
  by: "staff" | "anyone";
  cursor?: number | null;
}

/** A space's recent actions, newest first. Each counts and quotes only the memories that the viewer may see. */
export async function listChanges(caller: Caller, { spaceId, by, cursor }: ChangeListing) {
  const { db } = caller;
  const view = await openView(caller, spaceId);
  const { batchId, seq } = memoryChanges;
  const first = sql`min(${seq})`.mapWith(Number);
  const batches = await db
    .select({
      batchId,
      first,
      count: countDistinct(memoryChanges.memoryId),
      sampleIds: sql<
        string[]
      >`to_json((array_agg(${memoryChanges.id} order by ${seq}))[1:${sql.raw(String(SAMPLES))}])`,
    })
    .from(memoryChanges)
    .innerJoin(memories, ofMemory)
    .where(
      and(
        eq(memoryChanges.spaceId, spaceId),
        view.changeVisible,
        gt(memoryChanges.createdAt, sql`now() - make_interval(days => ${DAYS_FOR_UNDO})`),
        by === "staff" ? eq(memoryChanges.byKind, "staff") : undefined,
      ),
    )
    .groupBy(batchId)
    .having(cursor ? lt(first, cursor) : undefined)
    .orderBy(desc(first))
    .limit(PAGE + 1);
  const page = batches.slice(0, PAGE);
  const samples = await selectChanges(
    db,
    view,
    inArray(
      memoryChanges.id,
      page.flatMap(({ sampleIds }) => sampleIds),
    ),
  ).orderBy(seq);
  const undone = await db
    .selectDistinct({ batchId: memoryChanges.undoes })
    .from(memoryChanges)
    .innerJoin(memories, ofMemory)
    .where(
      and(
        view.changeVisible,
        inArray(
          memoryChanges.undoes,
          page.map((batch) => batch.batchId),
        ),
      ),
    );

  return {
    nextCursor: batches.length > PAGE ? (page.at(-1)?.first ?? null) : null,
    items: page.flatMap(({ batchId, count }) => {
      const own = samples.filter(({ change }) => change.batchId === batchId);
      const [head] = own;
      if (!head) return [];
      const { reason, at, by } = describe(head);
      const isUndone = undone.some((row) => row.batchId === batchId);
      return {
        ...{ batchId, reason, at, by, count, undone: isUndone },
        canUndo: !isUndone && mayBeUndone(head.change),
        samples: own.map(describe).map(({ id, memoryId, reason, text, oldText }) => ({
          ...{ id, memoryId, reason },
          text: excerpt(text, 500),
          oldText: oldText && excerpt(oldText, 500),
        })),
      };
    }),
  };
}
