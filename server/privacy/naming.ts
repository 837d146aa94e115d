import { arrayOverlaps, or, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Sources } from "../context/index.ts";

/** The rows that name any of these among their sources. */
export const naming = (table: Record<"sourceMessageIds" | "sourcePersonIds", PgColumn>, gone: Sources) =>
  or(
    gone.messageIds.length > 0 ? arrayOverlaps(table.sourceMessageIds, gone.messageIds) : undefined,
    gone.personIds.length > 0 ? arrayOverlaps(table.sourcePersonIds, gone.personIds) : undefined,
  ) ?? sql`false`;
