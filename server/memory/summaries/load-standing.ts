import { and, desc, eq, gt, min, ne, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { messages, runs, summaries } from "../../../db/schema/index.ts";
import { type Id, type Slots, statement } from "../../../db/statement.ts";
import { strideOf } from "../../context/history/window.ts";
import { countTokens } from "../../context/index.ts";
import type { Conversation, Message } from "../../conversations/conversation.ts";
import { onBranch } from "../../conversations/on-branch.ts";
import { withEnclosures } from "../../conversations/with-enclosures.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { type Reach, withinReach } from "../audience/reach.ts";
import { nobodyOptedOut } from "../notes/usable-note.ts";
import type { Standing } from "./plan-summaries.ts";

/** A speaker's label, a handle and a provider's framing. */
const MESSAGE_TOKENS = 14;
const IMAGE_TOKENS = 800;
const MOST_LOADED = 20;

const endsLevel = sql<boolean>`(${messages.levelAfter} > ${messages.level} and ${messages.level} > 0) is true`;

export interface Place {
  conversation: Conversation;
  cascade: Cascade;
  reach: Reach;
}

export type Summary = Awaited<ReturnType<typeof summariesOnBranch>>[number];

export const wantsSummaries = ({ values }: Cascade) => values.memory && values.summaries;

/** Without branches, the summaries that reach furthest are among the last written, and a channel may have thousands. */
const amongLatest = (conversationId: Id) => sql`${summaries.seq} >= coalesce((
  select seq from ${summaries} later where conversation_id = ${conversationId} and state <> 'withdrawn'
  order by seq desc offset ${2 * MOST_LOADED} limit 1), 0)`;

type Wanted = { conversationId: string; resetAt: Date | null; reach: SQL; branch?: SQL; where?: SQL };

const selectSummaries = statement((db, { conversationId, resetAt, ...conditions }: Slots<Wanted>) =>
  db
    .select({ summary: summaries, position: messages.position, endsLevel })
    .from(summaries)
    .innerJoin(messages, eq(messages.id, summaries.messageId))
    .where(
      and(
        eq(summaries.conversationId, conversationId),
        ne(summaries.state, "withdrawn"),
        resetAt ? gt(messages.sentAt, resetAt) : undefined,
        nobodyOptedOut(summaries.sourcePersonIds),
        conditions.branch || conditions.where ? undefined : amongLatest(conversationId),
        ...Object.values(conditions),
      ),
    )
    .orderBy(desc(messages.position), desc(summaries.seq))
    .limit(MOST_LOADED),
);

/** The newest summaries on a branch that may be used, oldest first. */
export async function summariesOnBranch(
  db: Queryable,
  { conversation, reach }: Place,
  leafId: string | null,
  where?: SQL,
) {
  const rows = await selectSummaries(db, {
    conversationId: conversation.id,
    resetAt: conversation.resetAt,
    reach: withinReach(reach, summaries),
    branch: onBranch(summaries.messageId, conversation, leafId),
    where,
  });
  return rows
    .toReversed()
    .map(({ summary, position, endsLevel }) => ({ ...summary, until: position + 1, endsLevel }));
}

export function weigh(history: readonly Message[], vision: boolean) {
  return history
    .map((message) => ({
      position: message.position,
      tokens:
        MESSAGE_TOKENS +
        countTokens(withEnclosures(message)) +
        (vision ? IMAGE_TOKENS * message.attachments.filter(({ width }) => width).length : 0),
    }))
    .toSorted((a, b) => a.position - b.position);
}

/** All that the plan looks at, for the reply to the last message of `history`. */
export async function loadStanding(
  db: Queryable,
  place: Place,
  history: readonly Message[],
  vision: boolean,
  newest = history.at(-1)?.position ?? 0,
): Promise<Standing<Summary>> {
  const found = await summariesOnBranch(db, place, history.at(-1)?.id ?? null);
  return {
    ...strideOf(newest, place.cascade.values.historySize),
    newest,
    history: weigh(history, vision),
    summaries: found,
  };
}

/** The position of the oldest message whose reply is still open, as while a tool call waits for approval. */
export async function oldestOpen(db: Queryable, conversationId: string) {
  const [open] = await db
    .select({ position: min(messages.position) })
    .from(runs)
    .innerJoin(messages, eq(messages.id, runs.triggerId))
    .where(and(eq(runs.conversationId, conversationId), sql`${runs.endedAt} is null`));
  return open?.position ?? Infinity;
}
