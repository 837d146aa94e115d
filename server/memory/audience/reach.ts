import { and, eq, inArray, isNotNull, isNull, not, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { conversations, people } from "../../../db/schema/index.ts";
import { type Slots, statement } from "../../../db/statement.ts";
import { hasRole } from "../../accounts/actor.ts";
import type { Conversation } from "../../conversations/conversation.ts";
import type { Caller } from "../../services.ts";
import { type Cascade, loadCascade } from "../../settings/load-cascade.ts";
import { isAgeRestricted } from "../../spaces/channel-path.ts";
import { loadReader } from "./load-reader.ts";
import { carriesTo, loadPlaces, type Place, type Places } from "./places.ts";

/** What some readers may be shown, worked out from the channels as they are now. */
export interface Reach {
  spaceId: string;
  /** Whose private conversations are included. */
  personId: string | null;
  /** Where the readers are, if in a channel. */
  channelId: string | null;
  /** The channels and threads whose talk is included. */
  channelIds: string[];
  /** Whether what is meant for the whole space is. */
  spaceWide: boolean;
  /** Null where age-restricted talk is allowed. Otherwise the places that are age-restricted now. */
  tooAdult: string[] | null;
  /** Conversations that are deleted, and wait to be purged. */
  deletedIds: string[];
  /** The people who have turned memory off, and those who are left out of history. Only prompts heed them. */
  optedOut: { ofMemory: string[]; ofHistory: string[] };
}

type Column = "spaceId" | "channelId" | "privateTo" | "ageRestricted" | "shared";
export type Audienced = Record<Column, SQLWrapper> &
  Partial<Record<"kind" | "authorId" | "aboutId" | "messageId" | "conversationId", SQLWrapper>>;

type Where = Pick<Conversation, "spaceId" | "personId" | "channelId">;

const idsOf = (places: Places, test: (place: Place) => boolean) =>
  [...places.values()].filter(test).map(({ id }) => id);

const selectDeleted = statement((db, { spaceId }: Slots<{ spaceId: string }>) =>
  db
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(eq(conversations.spaceId, spaceId), isNotNull(conversations.deletedAt))),
);

const deletedIn = async (db: Queryable, spaceId: string) =>
  (await selectDeleted(db, { spaceId })).map(({ id }) => id);

const selectChoosy = statement((db) => {
  const { id, memoryOff, outOfHistory } = people;
  return db.select({ id, memoryOff, outOfHistory }).from(people).where(sql`${memoryOff} or ${outOfHistory}`);
});

/** What may be used in a conversation: whatever all of its readers could read. `askedBy` is who is being answered. */
export async function reachOfConversation(
  db: Queryable,
  { spaceId, personId, channelId }: Where,
  cascade: Cascade,
  askedBy: string | null = personId,
): Promise<Reach> {
  const [places, reader, choosy, deletedIds] = await Promise.all([
    loadPlaces(db, spaceId, cascade.values),
    personId ? loadReader(db, cascade, personId) : undefined,
    selectChoosy(db, {}),
    deletedIn(db, spaceId),
  ]);
  const here = places.get(channelId ?? "");
  const isOpenHere = (source: Place) => {
    if (reader) return reader.isMember && source.openness !== "closed" && reader.canRead(source);
    return here ? carriesTo(source, here) : source.openness === "everyone";
  };
  return {
    spaceId,
    personId,
    channelId,
    channelIds: idsOf(
      places,
      (source) => isOpenHere(source) && (here?.ageRestricted || !source.ageRestricted),
    ),
    spaceWide: reader?.isMember ?? true,
    deletedIds,
    tooAdult: here?.ageRestricted ? null : idsOf(places, ({ ageRestricted }) => ageRestricted),
    optedOut: {
      ofMemory: choosy.filter(({ memoryOff }) => memoryOff).map(({ id }) => id),
      ofHistory: choosy.filter(({ id, outOfHistory }) => outOfHistory && id !== askedBy).map(({ id }) => id),
    },
  };
}

/**
 * What one signed-in person may see of a space: their own private conversations, and the channels that they can
 * read. Even a public one can be closed to a moderator. One with a local account has all that are public, and
 * admins, who configure every channel, have them all.
 */
export async function reachOfActor({ db, actor }: Caller, spaceId: string): Promise<Reach> {
  const cascade = await loadCascade(db, { spaceId });
  const places = await loadPlaces(db, spaceId, cascade.values);
  const reader = await loadReader(db, cascade, actor.personId);
  const [isAdmin, isStaff] = [hasRole(actor, spaceId, "admin"), hasRole(actor, spaceId, "moderator")];
  return {
    spaceId,
    personId: actor.personId,
    channelId: null,
    channelIds: idsOf(
      places,
      (one) =>
        isAdmin || (isStaff && !reader.isOnPlatform && one.openness !== "closed") || reader.canRead(one),
    ),
    spaceWide: isStaff || reader.isMember,
    deletedIds: await deletedIn(db, spaceId),
    tooAdult: null,
    optedOut: { ofMemory: [], ofHistory: [] },
  };
}

/** One parameter however long the list, which Postgres hashes once. False for a null. */
export const among = (column: SQLWrapper, ids: readonly string[]) =>
  ids.length === 0
    ? sql`false::boolean`
    : sql`(${column} is not null and ${column} in (select unnest(${`{${ids.join()}}`}::text::uuid[])))`;

/** The one rule, as a condition on any table with audience columns. */
export function withinReach(reach: Reach, table: Audienced): SQL {
  const { channelId, privateTo, shared, conversationId } = table;
  const { tooAdult, deletedIds } = reach;
  const forAll = or(and(isNull(privateTo), isNull(channelId)), sql`${shared}`);
  return sql`${and(
    eq(table.spaceId, reach.spaceId),
    tooAdult ? not(table.ageRestricted) : undefined,
    or(
      reach.spaceWide
        ? and(forAll, tooAdult?.length ? not(among(channelId, tooAdult)) : undefined)
        : undefined,
      and(isNull(privateTo), among(channelId, reach.channelIds)),
      reach.personId ? eq(privateTo, reach.personId) : undefined,
    ),
    conversationId && deletedIds.length > 0 ? not(among(conversationId, deletedIds)) : undefined,
    ...optedOut(reach, table).map(not),
  )}`;
}

/** A document or a fact that staff wrote down is the server's, whatever its writer chose for themselves. */
function optedOut(
  { optedOut: { ofMemory, ofHistory } }: Reach,
  { kind, authorId, aboutId, messageId }: Audienced,
) {
  if (!kind || !authorId || !aboutId || !messageId) return [];
  return [
    ofMemory.length > 0 && among(aboutId, ofMemory),
    ofMemory.length > 0 && and(isNotNull(messageId), among(authorId, ofMemory)),
    ofHistory.length > 0 && and(inArray(kind, ["journal", "attachment"]), among(authorId, ofHistory)),
  ].flatMap((condition) => condition || []);
}

/** The audience columns of whatever is made from what was said in a conversation. */
export const audienceColumns = ({ spaceId, personId, channelId }: Where, { path }: Cascade) => ({
  spaceId,
  channelId,
  privateTo: personId,
  ageRestricted: isAgeRestricted(path),
});
