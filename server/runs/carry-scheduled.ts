import { and, eq, inArray, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages, outbox } from "../../db/schema/index.ts";
import type { Conversation, Message } from "../conversations/conversation.ts";
import { modelSees } from "../conversations/message-rules.ts";
import { readBranch } from "../conversations/message-tree.ts";

/**
 * A reminder that arrived below a reply would leave the page with it when that reply is written again. So it moves
 * below the new one, unless it was about the old one. `before` is the conversation as
 * it was until the new reply joined it.
 */
export async function carryScheduled(tx: Tx, before: Conversation, replaced: Message, sibling: Message) {
  const { activeLeafId } = before;
  if (!activeLeafId || activeLeafId === replaced.id) return;
  const below = await readBranch(tx, activeLeafId, replaced.position + 1);
  const [first] = below;
  // A person who wrote while the new reply was on its way, as from another tab, keeps their message too.
  const wroteSince = below.some((message) => message.authorKind === "person" && modelSees(before, message));
  if (first?.parentId !== replaced.id || !(wroteSince || below.every(({ extras }) => extras.scheduled)))
    return;
  const ofThem = inArray(
    outbox.messageId,
    below.map(({ id }) => id),
  );
  if (
    !wroteSince &&
    (await tx.$count(outbox, and(ofThem, sql`${outbox.scheduled} ->> 'followsId' = ${replaced.id}`))) > 0
  )
    return;

  await tx.update(messages).set({ parentId: sibling.id }).where(eq(messages.id, first.id));
  await tx.update(conversations).set({ activeLeafId }).where(eq(conversations.id, before.id));
}
