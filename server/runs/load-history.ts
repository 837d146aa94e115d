import { and, eq, inArray } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { conversations, identities, messages, people } from "../../db/schema/index.ts";
import { newPersonId } from "../accounts/person-of-identity.ts";
import { type ContextMessage, messagesToLoad } from "../context/index.ts";
import type { Message } from "../conversations/conversation.ts";
import { platformIdsOf, readBranch } from "../conversations/message-tree.ts";
import { found } from "../errors.ts";
import { stickerRound } from "../tools/sticker-round.ts";
import type { RunSetting } from "./load-run-setting.ts";

/**
 * What a run may see, with its trigger last. While it waited, earlier runs will have replied and other people
 * may have spoken. The replies belong before the trigger, and those people get their own turns.
 */
export async function loadHistory(
  db: Queryable,
  { run, cascade, conversation }: RunSetting,
): Promise<Message[]> {
  const { trigger, leafId } = found(
    await db
      .select({ trigger: messages, leafId: conversations.activeLeafId })
      .from(messages)
      .innerJoin(conversations, eq(conversations.id, messages.conversationId))
      .where(eq(messages.id, run.triggerId)),
    "message",
  );
  const branch = await readBranch(
    db,
    leafId ?? trigger.id,
    trigger.position - messagesToLoad(cascade.values.historySize),
  );
  const end = branch.find(({ id }) => id === run.replacesId)?.position ?? Infinity;
  const isShown = ({ lane, hidden, deletedAt, sentAt }: Message) =>
    lane === trigger.lane &&
    !hidden &&
    !deletedAt &&
    !(conversation.resetAt && sentAt <= conversation.resetAt);
  const comesBefore = ({ position, authorKind }: Message) =>
    position < trigger.position ||
    (authorKind === "persona" && run.kind !== "continue" && position > trigger.position && position < end);
  const before = branch.filter((message) => isShown(message) && comesBefore(message));
  return [...before, trigger];
}

/** The border at which stored messages become the pipeline's plain values. */
export async function toContextMessages(
  db: Queryable,
  platform: string,
  history: Message[],
): Promise<ContextMessage[]> {
  const platformIds = await platformIdsOf(
    db,
    history.map(({ id }) => id),
  );
  const mentioned = history.flatMap(({ mentions }) =>
    mentions.filter(({ kind }) => kind === "person").map(({ id }) => id),
  );
  const known =
    mentioned.length > 0
      ? await db
          .select()
          .from(identities)
          .where(and(eq(identities.platform, platform), inArray(identities.platformId, mentioned)))
      : [];
  const personIds = new Map(known.map((identity) => [identity.platformId, identity.personId]));
  const personIdOf = (userId: string) => personIds.get(userId) ?? newPersonId(platform, userId);
  const authorIds = history.flatMap(({ personId }) => personId ?? []);
  const everyone = await db
    .select()
    .from(people)
    .where(inArray(people.id, [...new Set([...authorIds, ...personIds.values()])]));
  const since = new Map(everyone.map(({ id, createdAt }) => [id, createdAt]));
  const withSeniority = (id: string) => ({ id, knownSince: since.get(id) });

  return history.map((message) => ({
    id: message.id,
    platformId: platformIds.get(message.id),
    position: message.position,
    author: {
      ...withSeniority(message.personId ?? message.personaId ?? message.id),
      name: message.authorName,
      kind: message.authorKind,
    },
    text: message.content,
    sentAt: message.sentAt,
    replyTo: message.replyToId,
    mentions: message.mentions.map((mention) => ({
      ...mention,
      ...(mention.kind === "person" && withSeniority(personIdOf(mention.id))),
    })),
    media: message.attachments,
    toolRounds: message.extras.expression && [stickerRound(message.id, message.extras.expression.name)],
  }));
}
