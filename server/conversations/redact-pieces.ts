import { randomBytes } from "node:crypto";
import { and, eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { promptPieces } from "../../db/schema/index.ts";
import type { Sources } from "../context/index.ts";
import { lockPieces } from "../inspector/store-prompt.ts";
import { naming } from "../privacy/naming.ts";
import { withoutDeleted } from "./without-deleted.ts";

/** Rewrites the pieces of stored prompts that show these sources. The prompts keep their shape. */
export async function redactPieces(tx: Tx, gone: Sources) {
  const goneIds = [...gone.messageIds, ...gone.personIds];
  const isLeft = (id: string) => !goneIds.includes(id);
  // In one order, so that two deletions cannot wait for each other's locks.
  const holding = await tx
    .selectDistinct({ conversationId: promptPieces.conversationId })
    .from(promptPieces)
    .where(naming(promptPieces, gone))
    .orderBy(promptPieces.conversationId);

  for (const { conversationId } of holding) {
    await lockPieces(tx, conversationId);
    const rows = await tx
      .select()
      .from(promptPieces)
      .where(and(eq(promptPieces.conversationId, conversationId), naming(promptPieces, gone)));
    const values = withoutDeleted(
      rows.map((row) => ({
        value: row.body.value,
        sourceIds: [...row.sourceMessageIds, ...row.sourcePersonIds],
      })),
      goneIds,
    );
    for (const [index, { id, sourceMessageIds, sourcePersonIds }] of rows.entries()) {
      await tx
        .update(promptPieces)
        .set({
          body: { value: values[index] },
          // The old hash would confirm a guess at the words, and give this piece to a prompt that has them.
          hash: randomBytes(16),
          sourceMessageIds: sourceMessageIds.filter(isLeft),
          sourcePersonIds: sourcePersonIds.filter(isLeft),
        })
        .where(eq(promptPieces.id, id));
    }
  }
}
