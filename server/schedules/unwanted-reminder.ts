import { and, eq } from "drizzle-orm";
import { identities } from "../../db/schema/index.ts";
import { type Conversation, WEB } from "../conversations/conversation.ts";
import { placesOf } from "../memory/audience/places.ts";
import { PlatformError } from "../runs/platform.ts";
import { describeSilence } from "../runs/silence-reasons.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { checkLists } from "../triggers/check-lists.ts";
import { endReminders } from "./which-schedules.ts";

/**
 * Why a reminder's person must not get it. A platform reports that somebody has left only to a bot with a privileged
 * intent, so it is asked.
 */
export async function unwantedReminder(
  { db, platforms }: Services,
  conversation: Conversation,
  personId: string,
  signal: AbortSignal,
) {
  const { platform, spaceId } = conversation;
  if (platform === WEB) return undefined;
  const cascade = await loadCascade(db, conversation);
  const theirs = and(eq(identities.personId, personId), eq(identities.platform, platform));
  const [identity] = await db.select().from(identities).where(theirs);
  if (!identity || !cascade.space?.platformId) return undefined;

  const client = await platforms.client(platform);
  const member = await client.member(cascade.space.platformId, identity.platformId, signal).catch((error) => {
    // Not knowing is no reason to lose a reminder.
    if (error instanceof PlatformError) return undefined;
    throw error;
  });
  if (member === null) {
    await endReminders(db, [spaceId], [personId]);
    return "Its person has left the server.";
  }
  // Who is in a private thread is not known, so its channel decides.
  const channel = cascade.path.findLast(({ kind }) => kind !== "thread");
  const place = channel && placesOf([channel], null).get(channel.id);
  if (member && place && !place.canBeReadBy([identity.platformId, ...member.roleIds]))
    return "Its person can no longer read this channel.";
  const barred = checkLists(cascade, { userIds: [identity.platformId], roleIds: member?.roleIds });
  return barred && barred !== "roles_unknown" ? describeSilence(barred) : undefined;
}
