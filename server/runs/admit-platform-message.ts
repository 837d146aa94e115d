import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { channels, conversations, memberships, spaces } from "../../db/schema/index.ts";
import { personOfIdentity } from "../accounts/person-of-identity.ts";
import { fromIncoming } from "../conversations/from-incoming.ts";
import { appendMessage, findByPlatformIds } from "../conversations/message-tree.ts";
import { found } from "../errors.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { onPlatform } from "../spaces/find-space.ts";
import { spaceForDirectMessage } from "../spaces/space-for-direct-message.ts";
import { saveChannels } from "../spaces/sync-spaces.ts";
import { storable } from "../text.ts";
import { admit, closedBecause } from "./admit.ts";
import type { IncomingMessage } from "./inbox.ts";

/** Stores a platform's message once, however often it arrives, and admits it if it addresses the bot. */
export async function admitPlatformMessage(
  services: Services,
  platform: string,
  incoming: IncomingMessage,
  signal: AbortSignal,
) {
  // The outbox logs what the bot says.
  if (incoming.author.kind === "self") return;
  const { author, spaceId: platformSpaceId, channelId: platformId } = incoming;
  const addressed = !platformSpaceId || incoming.mentionsSelf || Boolean(incoming.replyTo?.toSelf);
  const sharedSpaceId = platformSpaceId
    ? null
    : await spaceForDirectMessage(services, platform, author.id, signal);

  await services.db.transaction(async (tx) => {
    const place = platformSpaceId
      ? await findChannel(tx, platform, platformSpaceId, incoming)
      : { spaceId: sharedSpaceId ?? services.home.spaceId, channelId: null };
    if (!place) return;
    const cascade = await loadCascade(tx, place);
    const closed = closedBecause(platform, cascade);
    const unheard = closed !== undefined && !addressed;

    if (unheard && cascade.space?.status !== "accepted") return markGap(tx, platform, platformId);
    const personId = await personOfIdentity(tx, platform, { id: author.id, name: storable(author.name) });
    if (place.channelId && author.kind === "person") await markSeen(tx, place.spaceId, personId);
    if (unheard) return markGap(tx, platform, platformId);

    // The update takes the conversation's lock. It also moves a direct message to the space where its person now is.
    const conversation = found(
      await tx
        .insert(conversations)
        .values({ ...place, platform, platformId, personId: place.channelId ? null : personId })
        .onConflictDoUpdate({
          target: [conversations.platform, conversations.platformId],
          set: { spaceId: place.spaceId },
        })
        .returning(),
      "conversation",
    );
    const known = await findByPlatformIds(tx, conversation.id, [
      incoming.id,
      incoming.replyTo?.id ?? incoming.id,
    ]);
    if (known.has(incoming.id)) return;

    const message = await appendMessage(tx, conversation, fromIncoming(incoming, { personId }, known));
    const silence = platformSpaceId || sharedSpaceId ? undefined : "stranger";
    if (addressed) await admit(services, tx, { conversation, cascade, message, silence });
  });
}

async function findChannel(tx: Tx, platform: string, platformSpaceId: string, incoming: IncomingMessage) {
  if (incoming.thread) {
    const [space] = await tx
      .select({ id: spaces.id })
      .from(spaces)
      .where(onPlatform(platform, platformSpaceId));
    if (space) await saveChannels(tx, space.id, [incoming.thread]);
  }
  const [place] = await tx
    .select({ spaceId: channels.spaceId, channelId: channels.id })
    .from(channels)
    .innerJoin(spaces, eq(spaces.id, channels.spaceId))
    .where(and(onPlatform(platform, platformSpaceId), eq(channels.platformId, incoming.channelId)));
  return place;
}

async function markSeen(tx: Tx, spaceId: string, personId: string) {
  await tx
    .insert(memberships)
    .values({ spaceId, personId })
    .onConflictDoUpdate({
      target: [memberships.spaceId, memberships.personId],
      set: { lastSeenAt: sql`now()` },
    });
}

/** Talk in a closed place is not kept, so the log has a gap to fill if the place opens. */
async function markGap(tx: Tx, platform: string, platformId: string) {
  await tx
    .update(conversations)
    .set({ syncedAt: null })
    .where(
      and(
        eq(conversations.platform, platform),
        eq(conversations.platformId, platformId),
        isNotNull(conversations.syncedAt),
      ),
    );
}
