import { and, count, desc, eq, isNull, lt } from "drizzle-orm";
import type { z } from "zod";
import {
  channels,
  conversations,
  messages,
  outbox,
  people,
  personas,
  spaces,
} from "../../../db/schema/index.ts";
import { avatarUrl } from "../../files/avatars.ts";
import type { listSchema } from "../../inspector/asked.ts";
import { placeLabel } from "../../inspector/place-label.ts";
import type { Caller } from "../../services.ts";
import { excerpt } from "../../text.ts";
import { inspectableBy, isOthersPrivate } from "../run-access.ts";
import { GIVEN_UP, UNDELIVERED } from "./find-undelivered.ts";
import { describeOutOfDate, OUT_OF_DATE } from "./out-of-date.ts";

/** What the platforms have not taken, newest first. Of somebody else's private conversation it quotes nothing. */
export async function listUndelivered(caller: Caller, input: z.infer<typeof listSchema>) {
  const { db, actor } = caller;
  const rows = await db
    .select({
      entry: outbox,
      outOfDate: OUT_OF_DATE,
      conversation: { platform: conversations.platform, personId: conversations.personId },
      channel: { kind: channels.kind, name: channels.name },
      space: { id: spaces.id, name: spaces.name },
      persona: { name: personas.name, avatarId: personas.avatarId },
      askedBy: messages.authorName,
      personName: people.name,
    })
    .from(outbox)
    .innerJoin(conversations, eq(conversations.id, outbox.conversationId))
    .innerJoin(spaces, eq(spaces.id, conversations.spaceId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(people, eq(people.id, conversations.personId))
    .leftJoin(personas, eq(personas.id, outbox.personaId))
    .leftJoin(messages, eq(messages.id, outbox.replyToId))
    .where(
      and(
        UNDELIVERED,
        isNull(outbox.dismissedAt),
        await inspectableBy(caller),
        input.spaceId ? eq(spaces.id, input.spaceId) : undefined,
        input.cursor ? lt(outbox.seq, input.cursor) : undefined,
      ),
    )
    .orderBy(desc(outbox.seq))
    .limit(input.limit + 1);

  const page = rows.slice(0, input.limit);
  return {
    nextCursor: rows.length > page.length ? (page.at(-1)?.entry.seq ?? null) : null,
    items: page.map(({ entry, outOfDate, conversation, channel, space, persona, askedBy, personName }) => {
      const othersPrivate = isOthersPrivate(actor, conversation);
      return {
        id: entry.id,
        runId: entry.runId,
        spaceId: space.id,
        spaceName: space.name,
        place: placeLabel(conversation.platform, channel),
        speakerName: persona?.name ?? entry.scheduled?.authorName ?? "Troupe",
        avatarUrl: avatarUrl(persona?.avatarId ?? null),
        meantFor: askedBy ?? personName,
        excerpt: othersPrivate ? null : excerpt(entry.shown ?? entry.content, 140),
        othersPrivate,
        at: entry.undeliveredAt ?? entry.createdAt,
        problem: entry.problem,
        postedParts: entry.postedIds.length,
        retried: entry.retriedAt !== null,
        stillTrying: entry.state !== "failed",
        outOfDate: outOfDate && describeOutOfDate(outOfDate),
      };
    }),
  };
}

/** How many wait for somebody to retry or dismiss them. */
export async function countUndelivered(caller: Caller) {
  const [row] = await caller.db
    .select({ count: count() })
    .from(outbox)
    .innerJoin(conversations, eq(conversations.id, outbox.conversationId))
    .where(and(GIVEN_UP, isNull(outbox.dismissedAt), await inspectableBy(caller)));
  return row?.count ?? 0;
}
