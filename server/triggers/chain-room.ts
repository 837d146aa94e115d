import { and, desc, eq, gt, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { messages, runs } from "../../db/schema/index.ts";

/** How many more runs may answer personas and bots in a locked conversation before a person speaks there. */
export async function chainRoom(tx: Tx, conversationId: string, chainCap: number) {
  const here = eq(messages.conversationId, conversationId);
  const lastPerson = tx
    .select({ position: messages.position })
    .from(messages)
    .where(and(here, eq(messages.authorKind, "person")))
    .orderBy(desc(messages.position))
    .limit(1);
  const chained = await tx
    .select({ id: runs.id })
    .from(messages)
    .innerJoin(runs, eq(runs.triggerId, messages.id))
    .where(and(here, gt(messages.position, sql`coalesce((${lastPerson}), -1)`), eq(runs.requested, false)))
    .limit(chainCap);
  return chainCap - chained.length;
}
