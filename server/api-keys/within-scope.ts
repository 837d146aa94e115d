import { and, eq, isNotNull, isNull, or } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { conversations } from "../../db/schema/index.ts";
import type { Actor } from "../accounts/actor.ts";

/** A direct message moves between spaces, and takes its past along. */
const STAYS_IN_ITS_SPACE = or(isNotNull(conversations.channelId), isNull(conversations.platformId));

/** For a query that finds rows by whose they are, with no role to check: it keeps a key to its own space. */
export const withinScope = ({ scope }: Actor, table: { spaceId: PgColumn } = conversations) =>
  scope && and(eq(table.spaceId, scope.spaceId), table === conversations ? STAYS_IN_ITS_SPACE : undefined);
