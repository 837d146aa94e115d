import { or, type SQLWrapper, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Sources } from "../context/index.ts";

/** The subquery hides the ids from the planner, which for a few dozen would read the whole table. */
export const namesAny = (sources: SQLWrapper, ids: readonly string[]) =>
  sql`${sources} && (select ${`{${ids.join()}}`}::uuid[])`;

/** The rows that name any of these among their sources. */
export const naming = (table: Record<"sourceMessageIds" | "sourcePersonIds", PgColumn>, gone: Sources) =>
  or(
    gone.messageIds.length > 0 ? namesAny(table.sourceMessageIds, gone.messageIds) : undefined,
    gone.personIds.length > 0 ? namesAny(table.sourcePersonIds, gone.personIds) : undefined,
  ) ?? sql`false`;
