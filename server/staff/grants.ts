import { and, eq, isNotNull, not, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import {
  accounts,
  conversations,
  identities,
  memberships,
  messages,
  spaces,
  standings,
} from "../../db/schema/index.ts";

/**
 * A membership that is a role from the owner, and so holds whatever a platform or the web-chat switch says. Only an
 * account can have one: rows from before `seenOnly` existed do not have it set.
 */
export const IS_GRANT = sql`(not ${memberships.seenOnly} and ${memberships.personId} in (select holder.person_id from ${accounts} holder))`;

/** They have spoken in one of the space's channels, or the platform has said that they are there. */
export async function wasSeenIn(tx: Tx, spaceId: string, personId: string) {
  const vouched = and(eq(standings.spaceId, spaceId), eq(standings.personId, personId));
  if ((await tx.$count(standings, vouched)) > 0) return true;
  const said = await tx
    .select({ id: messages.id })
    .from(messages)
    .innerJoin(conversations, eq(conversations.id, messages.conversationId))
    .where(
      and(
        eq(messages.personId, personId),
        eq(conversations.spaceId, spaceId),
        isNotNull(conversations.channelId),
      ),
    )
    .limit(1);
  return said.length > 0;
}

const membership = (spaceId: string, personId: string) =>
  and(eq(memberships.spaceId, spaceId), eq(memberships.personId, personId));

export const hasGrant = async (db: Queryable, spaceId: string, personId: string) =>
  (await db.$count(memberships, and(membership(spaceId, personId), IS_GRANT))) > 0;

/** Call it before a person gains an account, so that having spoken somewhere does not become a role there. */
export async function markAllSeenOnly(tx: Tx, personId: string) {
  await tx
    .update(memberships)
    .set({ seenOnly: true })
    .where(and(eq(memberships.personId, personId), not(IS_GRANT)));
}

/** What they have without the owner's role stays: a place in a platform's space, which is checked on use, or an admission. */
export async function revokeGrant(tx: Tx, spaceId: string, personId: string) {
  const otherwise = await tx
    .select({ platform: spaces.platform })
    .from(identities)
    .innerJoin(spaces, eq(spaces.id, spaceId))
    .where(
      and(
        eq(identities.personId, personId),
        sql`coalesce(${spaces.platform} = ${identities.platform}, ${identities.admission} = 'accepted')`,
      ),
    );
  const theirs = membership(spaceId, personId);
  const [place] = otherwise;
  if (!place || (place.platform && !(await wasSeenIn(tx, spaceId, personId))))
    await tx.delete(memberships).where(theirs);
  else await tx.update(memberships).set({ role: "member", seenOnly: true }).where(theirs);
  await tx.delete(standings).where(and(eq(standings.spaceId, spaceId), eq(standings.personId, personId)));
}
