import { randomUUID } from "node:crypto";
import { and, asc, eq, getTableColumns, inArray, ne } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { anchoredStates, memories, noteOrigins, notes, summaries } from "../../db/schema/index.ts";
import { addMemories, MEMORY_COLUMNS } from "../memory/store-memories.ts";
import type { Services } from "../services.ts";
import { LEFT_AT } from "./move-leaf.ts";

const BATCH_ROWS = 500;

interface Copying {
  fromId: string;
  toId: string;
  /** For each message that was copied, the id of its copy. */
  messageIds: ReadonlyMap<string, string>;
}

export async function insertInBatches<Row>(rows: Row[], insert: (batch: Row[]) => PromiseLike<unknown>) {
  for (let start = 0; start < rows.length; start += BATCH_ROWS)
    await insert(rows.slice(start, start + BATCH_ROWS));
}

/**
 * Gives copied messages their variables, lore timers, notes, summaries and journal. Each copy names the copies among
 * its sources, so that a deletion in either chat reaches what was made of it there.
 */
export async function copyDerived(services: Services, tx: Tx, { fromId, toId, messageIds }: Copying) {
  const onBranch = <Row extends { messageId: string | null }>(rows: Row[]) =>
    rows.filter(({ messageId }) => messageId && messageIds.has(messageId));
  const states = await tx
    .select()
    .from(anchoredStates)
    .where(and(eq(anchoredStates.conversationId, fromId), ne(anchoredStates.kind, LEFT_AT)))
    .orderBy(asc(anchoredStates.seq));
  const noted = onBranch(
    await tx.select().from(notes).where(eq(notes.conversationId, fromId)).orderBy(asc(notes.seq)),
  );
  const summarised = onBranch(
    await tx
      .select()
      .from(summaries)
      .where(and(eq(summaries.conversationId, fromId), inArray(summaries.state, ["ready", "withdrawn"])))
      .orderBy(asc(summaries.seq)),
  );
  const journal = await tx
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(
      and(eq(memories.conversationId, fromId), eq(memories.kind, "journal"), eq(memories.status, "active")),
    )
    .orderBy(asc(memories.seq));

  const newIds = new Map(messageIds);
  for (const { id } of [...noted, ...summarised]) newIds.set(id, randomUUID());
  const renamed = (id: string) => newIds.get(id) ?? id;
  const moved = (row: { messageId: string | null; sourceMessageIds: string[] }) => ({
    conversationId: toId,
    messageId: renamed(row.messageId ?? ""),
    sourceMessageIds: row.sourceMessageIds.map(renamed),
  });

  await insertInBatches(onBranch(states), (batch) =>
    tx.insert(anchoredStates).values(batch.map(({ seq: _, ...row }) => ({ ...row, ...moved(row) }))),
  );
  await insertInBatches(noted, (batch) =>
    tx
      .insert(notes)
      .values(batch.map(({ seq: _, ...row }) => ({ ...row, ...moved(row), id: renamed(row.id) }))),
  );
  await insertInBatches(summarised, (batch) =>
    tx
      .insert(summaries)
      .values(batch.map(({ seq: _, ...row }) => ({ ...row, ...moved(row), id: renamed(row.id) }))),
  );
  const origins = await tx
    .select(getTableColumns(noteOrigins))
    .from(noteOrigins)
    .innerJoin(notes, eq(notes.id, noteOrigins.noteId))
    .where(eq(notes.conversationId, fromId));
  await insertInBatches(
    origins.filter(({ noteId }) => newIds.has(noteId)),
    (batch) => tx.insert(noteOrigins).values(batch.map((row) => ({ ...row, noteId: renamed(row.noteId) }))),
  );
  await insertInBatches(onBranch(journal), (batch) =>
    addMemories(
      services,
      tx,
      batch.map(({ id: _, seq: __, ...row }) => ({ ...row, ...moved(row), pinned: false, offBranch: false })),
    ),
  );
}
