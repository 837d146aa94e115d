import { and, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import { conditioning, conversations, documents, memories, messages } from "../../db/schema/index.ts";
import { among, reachOfActor, withinReach } from "../memory/audience/reach.ts";
import type { Caller } from "../services.ts";

/** Conditions for the rows that are the caller's own, and that the audience rule lets them have now. */
export async function ownData(caller: Caller) {
  const { db, actor } = caller;
  const { personId } = actor;
  const said = and(eq(messages.personId, personId), isNull(messages.deletedAt));
  const personal = or(
    eq(memories.aboutId, personId),
    and(eq(memories.authorId, personId), sql`${memories.messageId} is not null`),
  );
  const where = await union(
    db
      .select({ id: conversations.spaceId })
      .from(messages)
      .innerJoin(conversations, eq(conversations.id, messages.conversationId))
      .where(said),
    db.select({ id: memories.spaceId }).from(memories).where(personal),
    db.select({ id: conditioning.spaceId }).from(conditioning).where(eq(conditioning.authorId, personId)),
  );
  const reaches = await Promise.all(where.map(({ id }) => reachOfActor(caller, id)));
  const anywhere = (condition: (reach: (typeof reaches)[number]) => SQL) =>
    or(...reaches.map(condition)) ?? sql`false`;
  const readable = or(
    eq(conversations.personId, personId),
    among(
      conversations.channelId,
      reaches.flatMap(({ channelIds }) => channelIds),
    ),
  );
  const { spaceId, channelId, personId: privateTo } = conditioning;
  const feedback = { spaceId, channelId, privateTo, ageRestricted: sql`false`, shared: sql`false` };
  return {
    said,
    reaches,
    readable: and(readable, isNull(conversations.deletedAt)),
    memories: and(
      personal,
      anywhere((reach) => withinReach(reach, memories)),
    ),
    files: and(
      sql`${personId} = any(${documents.sourcePersonIds})`,
      anywhere((reach) => withinReach(reach, documents)),
    ),
    feedback: and(
      eq(conditioning.authorId, personId),
      anywhere((reach) => withinReach(reach, feedback)),
    ),
  };
}
