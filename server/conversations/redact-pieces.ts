import { randomBytes } from "node:crypto";
import { and, arrayOverlaps, eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { promptPieces } from "../../db/schema/index.ts";
import { withoutDeleted } from "./without-deleted.ts";

/** Rewrites the pieces of stored prompts that show deleted messages, under `lockPieces`. The prompts keep their shape. */
export async function redactPieces(tx: Tx, conversationId: string, messageIds: string[]) {
  const rows = await tx
    .select()
    .from(promptPieces)
    .where(
      and(
        eq(promptPieces.conversationId, conversationId),
        arrayOverlaps(promptPieces.sourceMessageIds, messageIds),
      ),
    );
  const values = withoutDeleted(
    rows.map(({ body, sourceMessageIds }) => ({ value: body.value, messageIds: sourceMessageIds })),
    messageIds,
  );
  for (const [index, { id, sourceMessageIds }] of rows.entries()) {
    await tx
      .update(promptPieces)
      .set({
        body: { value: values[index] },
        // The old hash would confirm a guess at the words, and give this piece to a prompt that has them.
        hash: randomBytes(16),
        sourceMessageIds: sourceMessageIds.filter((source) => !messageIds.includes(source)),
      })
      .where(eq(promptPieces.id, id));
  }
}
