import { and, arrayOverlaps, eq, gte, inArray, isNotNull, or } from "drizzle-orm";
import type { Db, Tx } from "../../db/database.ts";
import { anchoredStates, files, messages, outbox, runs, tapeEntries } from "../../db/schema/index.ts";
import { lockPieces } from "../inspector/store-prompt.ts";
import type { Run } from "../runs/run-state.ts";
import { redactPieces } from "./redact-pieces.ts";

/** What a model wrote for nobody to read, or a note on its prompt. Any of these may quote what the model saw. */
const UNPOSTED = ["reasoning", "tool", "draft", "warning"];

/** Removes the words of deleted messages from everything that was made of them. It is safe to repeat. */
export async function redactDerived(tx: Tx, conversationId: string, messageIds: string[]) {
  await lockPieces(tx, conversationId);
  const here = eq(runs.conversationId, conversationId);
  const runsHere = tx.select({ id: runs.id }).from(runs).where(here);
  const namesThem = and(
    inArray(tapeEntries.runId, runsHere),
    arrayOverlaps(tapeEntries.sourceMessageIds, messageIds),
  );
  const sawThem = tx.select({ id: tapeEntries.runId }).from(tapeEntries).where(namesThem);
  const wroteThem = tx.select({ id: outbox.runId }).from(outbox).where(inArray(outbox.messageId, messageIds));
  await tx
    .update(tapeEntries)
    .set({ data: null })
    .where(
      and(
        isNotNull(tapeEntries.data),
        or(
          and(namesThem, eq(tapeEntries.type, "text")),
          and(inArray(tapeEntries.runId, sawThem), inArray(tapeEntries.type, UNPOSTED)),
          and(inArray(tapeEntries.runId, wroteThem), inArray(tapeEntries.type, ["text", ...UNPOSTED])),
        ),
      ),
    );

  await tx
    .delete(anchoredStates)
    .where(
      and(
        eq(anchoredStates.conversationId, conversationId),
        arrayOverlaps(anchoredStates.sourceMessageIds, messageIds),
      ),
    );
  await tx
    .delete(files)
    .where(and(eq(files.purpose, "attachment"), arrayOverlaps(files.sourceMessageIds, messageIds)));
  await redactPieces(tx, conversationId, messageIds);
}

/** A run that was under way when a message was deleted goes on storing what it had read. This follows it. */
export async function redactDeletedSince(db: Db, { conversationId, createdAt }: Run) {
  const deleted = await db
    .select({ id: messages.id })
    .from(messages)
    .where(and(eq(messages.conversationId, conversationId), gte(messages.deletedAt, createdAt)));
  if (deleted.length > 0)
    await db.transaction((tx) =>
      redactDerived(
        tx,
        conversationId,
        deleted.map(({ id }) => id),
      ),
    );
}
