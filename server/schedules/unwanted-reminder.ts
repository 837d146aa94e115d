import { userIdOn } from "../accounts/person-of-identity.ts";
import { type Conversation, WEB } from "../conversations/conversation.ts";
import { placesOf } from "../memory/audience/places.ts";
import { PlatformError } from "../runs/platform.ts";
import { describeSilence } from "../runs/silence-reasons.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { hasGrant } from "../staff/grants.ts";
import { checkLists } from "../triggers/check-lists.ts";
import { endReminders } from "./which-schedules.ts";

/**
 * Why a reminder's person must not get it. A platform reports that somebody has left only to a bot with a privileged
 * intent, so it is asked.
 */
export async function unwantedReminder(
  { db, platforms, home }: Services,
  conversation: Conversation,
  personId: string,
  signal: AbortSignal,
) {
  const { spaceId, channelId } = conversation;
  if (conversation.platform === WEB) return undefined;
  const cascade = await loadCascade(db, conversation);
  // A direct message may use a space on another platform than its own.
  const { platform, platformId } = cascade.space ?? {};
  const userId = await userIdOn(db, personId, platform);
  if (!platform || !platformId || !userId) return undefined;

  const ask = async () => (await platforms.client(platform)).member(platformId, userId, signal);
  const member = await ask().catch((error) => {
    // Not knowing is no reason to lose a reminder.
    if (error instanceof PlatformError) return undefined;
    throw error;
  });
  if (member === null) {
    const isLetIn = personId === home.ownerId || (await hasGrant(db, spaceId, personId));
    if (!isLetIn) await endReminders(db, [spaceId], [personId]);
    if (!isLetIn || channelId) return "Its person has left the server.";
  }
  // Who is in a private thread is not known, so its channel decides.
  const channel = cascade.path.findLast(({ kind }) => kind !== "thread");
  const place = channel && placesOf([channel], null).get(channel.id);
  if (member && place && !place.canBeReadBy([userId, ...member.roleIds]))
    return "Its person can no longer read this channel.";
  const barred = checkLists(cascade, { userIds: [userId], roleIds: member?.roleIds });
  return barred && barred !== "roles_unknown" ? describeSilence(barred) : undefined;
}
