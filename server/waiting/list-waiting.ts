import { and, desc, eq, ne, notExists, or } from "drizzle-orm";
import { identities, memberships, people, spaces } from "../../db/schema/index.ts";
import { requireOwner } from "../accounts/actor.ts";
import type { Caller } from "../services.ts";
import { isOpen } from "../spaces/find-space.ts";

/** Anybody can write to a bot, so these two lists are cut. Whoever was let in is always shown. */
const MOST_LISTED = 50;

/** Who has written to a bot in private without sharing a space with it, newest first. Their words are not told. */
export async function listWaiting(
  { db, actor, home, platforms }: Caller,
  { platform }: { platform?: string },
) {
  requireOwner(actor);
  const theirSpaces = db
    .select({ id: spaces.id })
    .from(memberships)
    .innerJoin(spaces, eq(spaces.id, memberships.spaceId))
    .where(and(eq(memberships.personId, identities.personId), isOpen));
  // Somebody who has since spoken in a server, or linked an account, waits no longer.
  const isStranger = and(notExists(theirSpaces), ne(identities.personId, home.ownerId));

  async function list(status: "pending" | "accepted" | "declined") {
    const which = and(
      eq(identities.admission, status),
      platform ? eq(identities.platform, platform) : undefined,
      or(eq(identities.admission, "accepted"), isStranger),
    );
    const query = db
      .select({
        platform: identities.platform,
        userId: identities.platformId,
        name: people.name,
        wroteAt: identities.knockedAt,
      })
      .from(identities)
      .innerJoin(people, eq(people.id, identities.personId))
      .where(which)
      .orderBy(desc(identities.knockedAt));
    const rows = await (status === "accepted" ? query : query.limit(MOST_LISTED));
    return {
      total: await db.$count(identities, which),
      people: rows.map((row) => ({
        ...row,
        status,
        platformLabel: platforms.get(row.platform).platform.label,
      })),
    };
  }
  return {
    pending: await list("pending"),
    accepted: await list("accepted"),
    declined: await list("declined"),
  };
}
