import type { SQL } from "drizzle-orm";
import type { Db, Tx } from "../../db/database.ts";
import { messages } from "../../db/schema/index.ts";

const BATCH = 200;

/** Works through messages in short transactions, so that other chats go on meanwhile. */
export async function inBatches(
  db: Db,
  which: SQL | undefined,
  work: (tx: Tx, ids: string[]) => Promise<unknown>,
) {
  // All at once: asked for a batch in order, the planner would walk through every message that there is.
  const ids = (await db.select({ id: messages.id }).from(messages).where(which)).map(({ id }) => id).sort();
  for (let at = 0; at < ids.length; at += BATCH)
    await db.transaction((tx) => work(tx, ids.slice(at, at + BATCH)));
}
