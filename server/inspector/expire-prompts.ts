import { and, eq, inArray, lt, notInArray, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, promptPieces, prompts, spaces } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { lockPieces } from "./store-prompt.ts";

/** Removes prompts that are older than their space keeps them, and the pieces that no prompt needs any more. */
export async function expirePrompts({ db }: Services) {
  for (const { id: spaceId } of await db.select({ id: spaces.id }).from(spaces)) {
    const { promptRetentionDays } = (await loadCascade(db, { spaceId })).values;
    const expired = lt(prompts.createdAt, sql`now() - make_interval(days => ${promptRetentionDays})`);
    const inSpace = db
      .select({ id: conversations.id })
      .from(conversations)
      .where(eq(conversations.spaceId, spaceId));
    const affected = await db
      .selectDistinct({ conversationId: prompts.conversationId })
      .from(prompts)
      .where(and(expired, inArray(prompts.conversationId, inSpace)));

    for (const { conversationId } of affected) {
      await db.transaction((tx) => dropPrompts(tx, conversationId, expired));
    }
  }
}

export async function dropPrompts(tx: Tx, conversationId: string, which: SQL) {
  await lockPieces(tx, conversationId);
  const here = eq(prompts.conversationId, conversationId);
  await tx.delete(prompts).where(and(here, which));
  const needed = tx
    .selectDistinct({ id: sql`unnest(${prompts.itemIds} || ${prompts.requestIds})` })
    .from(prompts)
    .where(here);
  await tx
    .delete(promptPieces)
    .where(and(eq(promptPieces.conversationId, conversationId), notInArray(promptPieces.id, needed)));
}
