import { sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";

/** How long a reply's query would have been kept waiting, at worst. */
export async function longestWait(db: Db, work: Promise<unknown>) {
  let longest = 0;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 20, true));
  while (await Promise.race([work.then(() => false), pause()])) {
    const start = performance.now();
    await db.execute(sql`select 1`);
    longest = Math.max(longest, performance.now() - start);
  }
  return Math.round(longest);
}
