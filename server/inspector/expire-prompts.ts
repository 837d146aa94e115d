import { and, eq, inArray, lt, notInArray, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, promptPieces, prompts } from "../../db/schema/index.ts";
import { among } from "../memory/audience/reach.ts";
import type { Services } from "../services.ts";
import { loadRetentions } from "../settings/load-retentions.ts";
import { lockPieces } from "./store-prompt.ts";

/** Removes prompts that are older than their space keeps them, and the pieces that no prompt needs any more. */
export async function expirePrompts({ db }: Services) {
  for (const [days, alike] of Map.groupBy(await loadRetentions(db), ({ promptDays }) => promptDays)) {
    const spaceIds = alike.map(({ spaceId }) => spaceId);
    const expired = lt(prompts.createdAt, sql`now() - make_interval(days => ${days})`);
    const inSpace = db
      .select({ id: conversations.id })
      .from(conversations)
      .where(among(conversations.spaceId, spaceIds));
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
