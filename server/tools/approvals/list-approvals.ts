import { and, desc, eq, gt, ne, or, sql } from "drizzle-orm";
import { z } from "zod";
import {
  approvals,
  channels,
  conversations,
  messages,
  people,
  personas,
  runs,
} from "../../../db/schema/index.ts";
import { RANK_NAMES } from "../../accounts/actor.ts";
import { spokenText } from "../../memory/journal/spoken-text.ts";
import { inspectableBy, isOthersPrivate } from "../../runs/run-access.ts";
import type { Caller } from "../../services.ts";
import { excerpt } from "../../text.ts";
import { mayDecide } from "./decide-approval.ts";
import { describeOutcome, showUnseen } from "./describe-approval.ts";

const MOST_OPEN = 200;
const MOST_CLOSED = 30;

export const approvalFilter = z.object({ spaceId: z.uuid().optional(), conversationId: z.uuid().optional() });

/** What waits, what is allowed for now, and the latest of the rest, in the conversations that the caller may inspect. */
export async function listApprovals(
  caller: Caller,
  { spaceId, conversationId }: z.infer<typeof approvalFilter>,
) {
  const { db, actor } = caller;
  const visible = and(
    await inspectableBy(caller),
    spaceId ? eq(conversations.spaceId, spaceId) : undefined,
    conversationId ? eq(conversations.id, conversationId) : undefined,
  );
  const select = () =>
    db
      .select({
        approval: approvals,
        conversation: conversations,
        trigger: messages,
        personaName: personas.name,
        channelName: channels.name,
        decidedBy: people.name,
        granting: sql<boolean>`coalesce(${approvals.grantedUntil} > now(), false)`,
      })
      .from(approvals)
      .innerJoin(conversations, eq(conversations.id, approvals.conversationId))
      .innerJoin(runs, eq(runs.id, approvals.runId))
      .innerJoin(messages, eq(messages.id, runs.triggerId))
      .innerJoin(personas, eq(personas.id, runs.personaId))
      .leftJoin(channels, eq(channels.id, conversations.channelId))
      .leftJoin(people, eq(people.id, approvals.decidedBy))
      .orderBy(desc(approvals.seq));
  const isOpen = or(eq(approvals.state, "pending"), gt(approvals.grantedUntil, sql`now()`));
  const [open, closed] = await Promise.all([
    select().where(and(visible, isOpen)).limit(MOST_OPEN),
    select()
      .where(and(visible, ne(approvals.state, "pending")))
      .limit(MOST_CLOSED),
  ]);

  function present({ approval, conversation, trigger, ...names }: (typeof open)[number]) {
    const { id, runId, label, state, expiresAt, grantedUntil, createdAt } = approval;
    const isOthers = isOthersPrivate(actor, conversation);
    return {
      ...{ id, runId, label, state, expiresAt, grantedUntil, createdAt },
      spaceId: conversation.spaceId,
      personaName: names.personaName,
      askedBy: trigger.authorName,
      place: names.channelName ? `#${names.channelName}` : "a private conversation",
      // Of somebody else's private talk, the owner is shown only what a decision needs.
      asked: isOthers ? null : excerpt(spokenText(trigger), 300),
      arguments:
        approval.input === null || (isOthers && state !== "pending") ? null : readable(approval.input),
      decider:
        conversation.personId && !mayDecide(actor, conversation.spaceId, approval.decider)
          ? RANK_NAMES.owner
          : RANK_NAMES[approval.decider],
      mayDecide: mayDecide(actor, conversation.spaceId, approval.decider),
      outcome: describeOutcome(approval, names.decidedBy),
    };
  }
  return {
    waiting: open
      .filter(({ granting }) => !granting)
      .map(present)
      .toReversed(),
    granted: open.filter(({ granting }) => granting).map(present),
    closed: closed.filter(({ granting }) => !granting).map(present),
  };
}

function readable(input: string) {
  const fields = z.record(z.string(), z.unknown()).parse(JSON.parse(input));
  return Object.entries(fields).map(([name, value]) => ({
    name: showUnseen(name),
    value: showUnseen(typeof value === "string" ? value : JSON.stringify(value, null, 2)),
  }));
}
