import { and, eq, gt, sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { linkAttempts } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";

const MOST = 5;
export const WINDOW_START = sql`now() - interval '15 minutes'`;

const REFUSALS = {
  ask: `You have asked for ${MOST} codes or links in 15 minutes. Try again later.`,
  enter: `You have entered ${MOST} codes in 15 minutes. Try again later.`,
};

/** In a transaction of its own, so that an attempt that then fails still counts. */
export function countAttempt(db: Db, personId: string, kind: keyof typeof REFUSALS) {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`link attempts ${personId}`}, 0))`);
    const recent = and(
      eq(linkAttempts.personId, personId),
      eq(linkAttempts.kind, kind),
      gt(linkAttempts.createdAt, WINDOW_START),
    );
    if ((await tx.$count(linkAttempts, recent)) >= MOST)
      throw new TroupeError("rate_limited", REFUSALS[kind]);
    await tx.insert(linkAttempts).values({ personId, kind });
  });
}
