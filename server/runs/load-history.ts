import { and, asc, eq, inArray, isNull, min } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { approvals, conversations, messages } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import { messagesToLoad } from "../context/index.ts";
import type { Message } from "../conversations/conversation.ts";
import { readBranch } from "../conversations/message-tree.ts";
import { found } from "../errors.ts";
import type { RunSetting } from "./load-run-setting.ts";

const selectEnds = statement((db, { triggerId }: Slots<{ triggerId: string }>) =>
  db
    .select({ trigger: messages, leafId: conversations.activeLeafId })
    .from(messages)
    .innerJoin(conversations, eq(conversations.id, messages.conversationId))
    .where(eq(messages.id, triggerId)),
);

/**
 * What a run may see, with its trigger last. While it waited, earlier runs will have replied and other people
 * may have spoken. The replies belong before the trigger, and those people get their own turns.
 */
export async function loadHistory(
  db: Queryable,
  { run, cascade, conversation, reach }: RunSetting,
): Promise<Message[]> {
  const { trigger, leafId } = found(await selectEnds(db, { triggerId: run.triggerId }), "message");
  if (run.clientRequest) return [...(await loadSent(db, run.clientRequest.historyIds, trigger)), trigger];
  const branch = await readBranch(
    db,
    leafId ?? trigger.id,
    trigger.position - messagesToLoad(cascade.values.historySize),
  );
  const end = branch.find(({ id }) => id === run.replacesId)?.position ?? Infinity;
  const isShown = ({ lane, hidden, deletedAt, sentAt, personId }: Message) =>
    lane === trigger.lane &&
    !hidden &&
    !deletedAt &&
    !reach.optedOut.ofHistory.includes(personId ?? "") &&
    !(conversation.resetAt && sentAt <= conversation.resetAt);
  // Replies made during a pause answer messages that this run does not see.
  const pausedAt = run.resumes > 0 ? await firstPause(db, run.id) : null;
  const isEarlierReply = ({ position, authorKind, sentAt }: Message) =>
    authorKind === "persona" &&
    position > trigger.position &&
    position < end &&
    !(pausedAt && sentAt > pausedAt);
  const comesBefore = (message: Message) =>
    message.position < trigger.position || (run.kind !== "continue" && isEarlierReply(message));
  // A channel's guide answers each person in private, so it reads only its talk with this one.
  const asked = new Set(branch.flatMap(({ id, personId }) => (personId === run.personId ? id : [])));
  const isTheirs = ({ id, replyToId }: Message) =>
    !conversation.laneOf || !conversation.channelId || asked.has(id) || asked.has(replyToId ?? "");
  const before = branch.filter((message) => isShown(message) && comesBefore(message) && isTheirs(message));
  return [...before, trigger];
}

/** What an API client sent. It may have left messages out, so they are numbered back from the trigger without gaps. */
async function loadSent(db: Queryable, ids: string[], trigger: Message) {
  const sent = await db
    .select()
    .from(messages)
    .where(and(inArray(messages.id, ids), isNull(messages.deletedAt)))
    .orderBy(asc(messages.position));
  return sent.map((message, index) => ({ ...message, position: trigger.position - sent.length + index }));
}

async function firstPause(db: Queryable, runId: string) {
  const [first] = await db
    .select({ at: min(approvals.createdAt) })
    .from(approvals)
    .where(eq(approvals.runId, runId));
  return first?.at;
}
