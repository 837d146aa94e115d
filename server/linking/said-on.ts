import { and, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import {
  conditioning,
  conversations,
  globalVariables,
  memories,
  runs,
  spaces,
} from "../../db/schema/index.ts";
import { columnsOf } from "./person-references.ts";

/** The rows of a table that come from what was said on a platform. Undefined for a table that has none such. */
export function saidOn(platform: string, table: PgTable): SQL | undefined {
  const chats = sql`(select chat.id from ${conversations} chat where chat.platform = ${platform})`;
  const inItsSpaces = (column: PgColumn) =>
    sql`${column} in (select space.id from ${spaces} space where space.platform = ${platform})`;
  const through = (column: PgColumn, parent: PgTable) =>
    sql`${column} in (select parent.id from ${parent} parent where parent.conversation_id in ${chats})`;

  if (table === conversations) return eq(conversations.platform, platform);
  if (table === conditioning) return and(isNull(conditioning.personId), inItsSpaces(conditioning.spaceId));
  if (table === globalVariables)
    return and(isNull(globalVariables.personId), inItsSpaces(globalVariables.spaceId));
  if (table === memories) {
    const byStaff = and(
      isNull(memories.conversationId),
      isNull(memories.privateTo),
      inItsSpaces(memories.spaceId),
    );
    return or(sql`${memories.conversationId} in ${chats}`, byStaff);
  }
  const { conversationId, runId, memoryId } = columnsOf(table);
  if (conversationId) return sql`${conversationId} in ${chats}`;
  if (runId) return through(runId, runs);
  return memoryId && through(memoryId, memories);
}
