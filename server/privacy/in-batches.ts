import { and, asc, gt, type SQL } from "drizzle-orm";
import type { Db, Tx } from "../../db/database.ts";
import { messages } from "../../db/schema/index.ts";

const BATCH = 200;

/** Works through messages in short transactions, so that other chats go on meanwhile. */
export async function inBatches(
  db: Db,
  which: SQL | undefined,
  work: (tx: Tx, ids: string[]) => Promise<unknown>,
) {
  let after: string | undefined;
  do {
    const batch = await db
      .select({ id: messages.id })
      .from(messages)
      .where(and(which, after ? gt(messages.id, after) : undefined))
      .orderBy(asc(messages.id))
      .limit(BATCH);
    const ids = batch.map(({ id }) => id);
    if (ids.length > 0) await db.transaction((tx) => work(tx, ids));
    after = ids[BATCH - 1];
  } while (after);
}
