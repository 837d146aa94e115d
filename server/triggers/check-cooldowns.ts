import { and, eq, gt, inArray, isNull, ne, notInArray, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Queryable } from "../../db/database.ts";
import { channels, conversations, runs } from "../../db/schema/index.ts";
import { type Conversation, OFF_PLATFORM } from "../conversations/conversation.ts";
import type { SilenceReason } from "../runs/silence-reasons.ts";
import type { Cascade } from "../settings/load-cascade.ts";

interface Asking {
  conversation: Pick<Conversation, "id" | "spaceId" | "channelId">;
  cascade: Cascade;
  personId: string;
  withdrawing?: string[];
}

/** Only a run that answers, or still may, starts a cooldown. */
export async function checkCooldowns(db: Queryable, asking: Asking): Promise<SilenceReason | undefined> {
  const { conversation, cascade, personId, withdrawing = [] } = asking;
  const { personCooldown, channelCooldown } = cascade.values;
  async function answeredWithin(seconds: number, which: SQL | undefined) {
    if (seconds === 0) return false;
    const recent = await db
      .select({ id: runs.id })
      .from(runs)
      .innerJoin(conversations, eq(conversations.id, runs.conversationId))
      .where(
        and(
          which,
          gt(runs.createdAt, sql`now() - make_interval(secs => ${seconds})`),
          notInArray(conversations.platform, OFF_PLATFORM),
          ne(runs.state, "failed"),
          isNull(runs.supersededAt),
          notInArray(runs.id, withdrawing),
        ),
      )
      .limit(1);
    return recent.length > 0;
  }

  const theirs = and(
    eq(runs.personId, personId),
    eq(runs.spaceId, conversation.spaceId),
    whereItIsSet(db, cascade),
  );
  if (await answeredWithin(personCooldown, theirs)) return "person_cooldown";
  // A draft is never posted, so it does not make a channel rest.
  const here = and(eq(runs.conversationId, conversation.id), ne(runs.kind, "impersonate"));
  if (conversation.channelId && (await answeredWithin(channelCooldown, here))) return "channel_cooldown";
  return undefined;
}

/** A person's cooldown that is set on a channel or category counts their answers inside it alone. */
function whereItIsSet(db: Queryable, { path, layers }: Cascade) {
  const place = path.findLast(
    (_, index) => layers.at(index - path.length)?.values.personCooldown !== undefined,
  );
  if (!place) return undefined;
  const parent = alias(channels, "parent");
  const inside = db
    .select({ id: channels.id })
    .from(channels)
    .leftJoin(parent, eq(parent.id, channels.parentId))
    .where(or(eq(channels.id, place.id), eq(parent.id, place.id), eq(parent.parentId, place.id)));
  return inArray(conversations.channelId, inside);
}
