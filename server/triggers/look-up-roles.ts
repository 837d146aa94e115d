import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { budgets, channels } from "../../db/schema/index.ts";
import { userIdOn } from "../accounts/person-of-identity.ts";
import { PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { dependsOnRoles } from "./check-lists.ts";

const WAIT_MS = 5000;

/** A setting or a budget names a role, or a public channel is closed to somebody, whose private chats may not recall it. */
export async function rolesMatter(db: Queryable, cascade: Cascade) {
  if (dependsOnRoles(cascade) || cascade.values.memberRole !== null) return true;
  if (!cascade.space) return false;
  const closedToSome = and(
    eq(channels.spaceId, cascade.space.id),
    eq(channels.restricted, false),
    isNull(channels.removedAt),
    sql`${channels.access} @> '[{"reads": false}]'`,
  );
  const reasons = await db
    .select({ id: channels.id })
    .from(channels)
    .where(closedToSome)
    .unionAll(
      db
        .select({ id: budgets.id })
        .from(budgets)
        .where(and(eq(budgets.spaceId, cascade.space.id), isNotNull(budgets.roleId))),
    )
    .limit(1);
  return reasons.length > 0;
}

/**
 * A person's roles in the space that their direct messages use, which do not come with the message. It asks the
 * platform, so call it outside a transaction. Undefined if there is no answer.
 */
export async function lookUpRoles(
  services: Services,
  cascade: Cascade,
  personId: string,
  signal: AbortSignal,
) {
  const member = await lookUpMember(services, cascade.space, personId, signal);
  return member === null ? [] : member?.roleIds;
}

/** Asks the space's own platform about whoever the person is there. Null if they are not in it, undefined with no answer. */
export async function lookUpMember(
  { db, platforms }: Services,
  space: Cascade["space"],
  personId: string,
  signal: AbortSignal,
) {
  const { platform, platformId } = space ?? {};
  const userId = await userIdOn(db, personId, platform);
  if (!platform || !platformId || !userId) return null;
  try {
    const client = await platforms.client(platform);
    return await client.member(platformId, userId, AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS)]));
  } catch (error) {
    if (error instanceof PlatformError || error instanceof DOMException) return undefined;
    throw error;
  }
}
