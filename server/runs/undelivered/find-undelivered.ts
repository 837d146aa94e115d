import { and, eq, isNotNull, isNull, ne, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { channels, conversations, outbox } from "../../../db/schema/index.ts";
import { record } from "../../audit/record.ts";
import { found } from "../../errors.ts";
import { placeLabel } from "../../inspector/place-label.ts";
import type { Caller } from "../../services.ts";
import { inspectableBy } from "../run-access.ts";

/** Its platform failed to take it, and nobody has stopped it since. It may still be being tried. */
export const UNDELIVERED = and(
  isNotNull(outbox.undeliveredAt),
  ne(outbox.state, sql`'delivered'`),
  isNotNull(outbox.problem),
  isNull(outbox.withdrawnBecause),
  sql`${outbox.paced} ->> 'cut' is null`,
);

export const GIVEN_UP = and(UNDELIVERED, eq(outbox.state, "failed"));

type Found = Awaited<ReturnType<typeof findPlaceOfEntry>>;

/** Where an entry belongs, if the caller may inspect that conversation. */
export async function findPlaceOfEntry(caller: Caller, id: string) {
  const rows = await caller.db
    .select({ conversation: conversations, channel: channels })
    .from(outbox)
    .innerJoin(conversations, eq(conversations.id, outbox.conversationId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .where(and(eq(outbox.id, id), await inspectableBy(caller)));
  return found(rows, "message");
}

/** That somebody has a private conversation is not for a server's admins, so only the owner reads of those. */
export function recordHandling(tx: Tx, { actor }: Caller, { conversation, channel }: Found, did: string) {
  const where = channel ? placeLabel(conversation.platform, channel) : "a private conversation";
  return record(tx, actor, {
    action: "bot",
    spaceId: channel ? conversation.spaceId : null,
    summary: `${did} an undelivered message in ${where}`,
  });
}
