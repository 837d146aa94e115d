import { and, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import type { AnyPgColumn } from "drizzle-orm/pg-core";
import type { Queryable } from "../../../db/database.ts";
import type { Conversation } from "../../conversations/conversation.ts";
import type { Caller } from "../../services.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { isAgeRestricted } from "../../spaces/channel-path.ts";

/** What some readers may be shown. Only `withinReach` looks at more than its space and person. */
export interface Reach {
  spaceId: string;
  /** Whose private conversations are included. */
  personId: string | null;
  channelId: string | null;
}

export type Audienced = Record<
  "spaceId" | "channelId" | "privateTo" | "ageRestricted" | "shared",
  AnyPgColumn
>;

/** What may be used in a conversation: whatever all of its readers could read. */
export async function reachOfConversation(
  _db: Queryable,
  { spaceId, personId, channelId }: Pick<Conversation, "spaceId" | "personId" | "channelId">,
  _cascade: Cascade,
): Promise<Reach> {
  return { spaceId, personId, channelId };
}

/** What one signed-in person may see of a space. */
export async function reachOfActor({ actor }: Caller, spaceId: string): Promise<Reach> {
  return { spaceId, personId: actor.personId, channelId: null };
}

/** The one rule, as a condition on any table with audience columns. */
export function withinReach(reach: Reach, table: Audienced): SQL {
  return sql`${and(
    eq(table.spaceId, reach.spaceId),
    or(isNull(table.privateTo), reach.personId ? eq(table.privateTo, reach.personId) : undefined),
    or(isNull(table.channelId), reach.channelId ? eq(table.channelId, reach.channelId) : undefined),
  )}`;
}

/** The audience columns of whatever is made from what was said in a conversation. */
export const audienceColumns = (
  { spaceId, personId, channelId }: Pick<Conversation, "spaceId" | "personId" | "channelId">,
  { path }: Cascade,
) => ({ spaceId, channelId, privateTo: personId, ageRestricted: isAgeRestricted(path) });
