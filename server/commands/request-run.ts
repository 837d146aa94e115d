import type { Tx } from "../../db/database.ts";
import { type Conversation, lockConversation, type Message } from "../conversations/conversation.ts";
import { readBranch } from "../conversations/message-tree.ts";
import { admit, type RunRequest } from "../runs/admit.ts";
import { refusedBy } from "../runs/refused-by.ts";
import type { Invocation } from "./command.ts";

const LOOK_BACK = 200;

interface Wanted extends Omit<RunRequest, "askedBy" | "roleIds"> {
  message: Message;
}

/** Picks a message under the conversation's lock, and queues a run on it through the gates that any message passes. */
export function requestRun(
  invocation: Invocation,
  choose: (tx: Tx, conversation: Conversation) => Promise<Wanted>,
) {
  const { db, actor, cascade, roleIds } = invocation;
  return db.transaction(async (tx) => {
    const conversation = await lockConversation(tx, invocation.conversation.id);
    const { message, ...wanted } = await choose(tx, conversation);
    const request = { ...wanted, askedBy: actor.personId, roleIds };
    const admission = await admit(invocation, tx, { conversation, cascade, message, request });
    if ("silence" in admission) throw refusedBy(admission.silence);
    return admission.runId;
  });
}

/** The latest messages that a model would see, newest first. */
export async function recentMessages(tx: Tx, { activeLeafId, resetAt }: Conversation) {
  if (!activeLeafId) return [];
  const [leaf] = await readBranch(tx, activeLeafId, 2 ** 31 - 1);
  const branch = await readBranch(tx, activeLeafId, (leaf?.position ?? 0) - LOOK_BACK);
  return branch
    .filter(({ hidden, deletedAt, sentAt }) => !hidden && !deletedAt && !(resetAt && sentAt <= resetAt))
    .toReversed();
}
