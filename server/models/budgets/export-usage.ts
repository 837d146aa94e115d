import { and, asc, eq, ne, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { modelCalls, spaces } from "../../../db/schema/index.ts";
import type { Caller } from "../../services.ts";
import { toDollars } from "../price.ts";

const total = (column: PgColumn) => sql`coalesce(sum(${column}), 0)`;

/** What was used for the caller, by server and by day in UTC. */
export function exportUsage({ db, actor }: Caller) {
  const day = sql<string>`to_char(${modelCalls.createdAt}, 'YYYY-MM-DD')`;
  return db
    .select({
      day,
      server: spaces.name,
      replies: sql`count(*) filter (where ${modelCalls.reply})`.mapWith(Number),
      inputTokens: total(modelCalls.inputTokens).mapWith(Number),
      outputTokens: total(modelCalls.outputTokens).mapWith(Number),
      dollars: total(modelCalls.cost).mapWith((nanos) => toDollars(Number(nanos))),
    })
    .from(modelCalls)
    .leftJoin(spaces, eq(spaces.id, modelCalls.spaceId))
    .where(and(eq(modelCalls.personId, actor.personId), ne(modelCalls.state, "reserved")))
    .groupBy(day, spaces.id)
    .orderBy(asc(day), asc(spaces.name));
}
