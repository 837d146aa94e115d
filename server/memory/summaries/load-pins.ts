import { and, desc, eq, gt, isNull, lt, not, type SQL } from "drizzle-orm";
import { messages } from "../../../db/schema/index.ts";
import { type Slots, statement } from "../../../db/statement.ts";
import { countTokens, type Remembered } from "../../context/index.ts";
import { onBranch } from "../../conversations/on-branch.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { among } from "../audience/reach.ts";
import { spokenLines } from "./spoken-lines.ts";

const MOST_PINS = 50;
const SHARE_OF_WINDOW = 0.1;

type Wanted = {
  conversationId: string;
  resetAt: Date | null;
  from: number;
  lane: string;
  optedOut: SQL;
  branch?: SQL;
};

const selectPins = statement((db, { conversationId, resetAt, from, lane, optedOut, branch }: Slots<Wanted>) =>
  db
    .select()
    .from(messages)
    .where(
      and(
        eq(messages.conversationId, conversationId),
        eq(messages.pinned, true),
        lt(messages.position, from),
        eq(messages.lane, lane),
        not(messages.hidden),
        isNull(messages.deletedAt),
        not(optedOut),
        resetAt ? gt(messages.sentAt, resetAt) : undefined,
        branch,
      ),
    )
    .orderBy(desc(messages.position))
    .limit(MOST_PINS),
);

/** The pinned messages that the history has left behind, oldest first. Where not all fit, the newest stay. */
export async function loadPins({ services: { db }, setting, model }: Preparing, from: number) {
  const { conversation, trigger, reach } = setting;
  if (from === 0) return [];
  const pinned = await selectPins(db, {
    ...{ conversationId: conversation.id, resetAt: conversation.resetAt, from, lane: trigger.lane },
    optedOut: among(messages.personId, reach.optedOut.ofHistory),
    branch: onBranch(messages.id, conversation, trigger.id),
  });

  let room = model.contextWindow * SHARE_OF_WINDOW;
  const kept: Remembered[] = [];
  for (const { id, speaker, text, personIds } of await spokenLines(db, conversation.platform, pinned, [])) {
    const tokens = countTokens(text);
    if (tokens > room) continue;
    room -= tokens;
    kept.unshift({ text: `${speaker}: ${text}`, sources: { messageIds: [id], personIds } });
  }
  return kept;
}
