import { eq } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { conversations } from "../../db/schema/index.ts";
import type { Actor } from "../accounts/actor.ts";

/** For a query that finds rows by whose they are, with no role to check: it keeps a key to its own space. */
export const withinScope = ({ scope }: Actor, table: { spaceId: PgColumn } = conversations) =>
  scope && eq(table.spaceId, scope.spaceId);
