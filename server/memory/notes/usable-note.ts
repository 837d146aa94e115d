import { and, eq, isNotNull, type SQLWrapper, sql } from "drizzle-orm";
import { channels, memories, noteOrigins, notes, people } from "../../../db/schema/index.ts";
import { type Reach, withinReach } from "../audience/reach.ts";

export const hasOptedOut = sql`(${people.memoryOff} or ${people.outOfHistory})`;

/** A text cannot be parted from one of the people behind it, so all of it waits while one of them has opted out. */
export const nobodyOptedOut = (personIds: SQLWrapper) =>
  sql`not exists (select from ${people} where ${people.id} = any(${personIds}) and ${hasOptedOut})`;

/** A note is within reach only while every place that it drew on is. */
export function usableNote(reach: Reach) {
  const shared = sql`exists (select from ${memories} where ${memories.id} = ${noteOrigins.memoryId} and ${memories.shared})`;
  const reachable = and(eq(noteOrigins.noteId, notes.id), withinReach(reach, { ...noteOrigins, shared }));
  // A note that is written after the mark is lifted can still repeat what the history holds from before.
  const fromOnceAdult = sql`exists (select from ${channels} where ${channels.id} = ${notes.channelId}
    and ${channels.wasAgeRestricted} and ${channels.id} is distinct from ${reach.channelId})`;
  return and(
    isNotNull(notes.text),
    withinReach(reach, notes),
    reach.tooAdult ? sql`not ${fromOnceAdult}` : undefined,
    sql`${notes.originCount} = (select count(*) from ${noteOrigins} where ${reachable})`,
    nobodyOptedOut(notes.sourcePersonIds),
  );
}
