import { and, eq, gt, isNull, or, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { runs, silences } from "../../db/schema/index.ts";
import { type Conversation, type Message, WEB } from "../conversations/conversation.ts";
import { found } from "../errors.ts";
import { selectUsablePersona } from "../personas/usable-persona.ts";
import type { Services } from "../services.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import type { SilenceReason } from "./silence-reasons.ts";
import { appendToTape } from "./tape.ts";

export type Admission = { runId: string } | { silence: SilenceReason };

interface Addressed {
  /** Locked by the caller. */
  conversation: Conversation;
  cascade: Cascade;
  message: Message;
  take?: number;
  /** A reason that the caller has found already. */
  silence?: SilenceReason;
}

/** Decides who answers a stored message and queues the run, or records why nobody does, in the message's transaction. */
export async function admit(services: Services, tx: Tx, addressed: Addressed): Promise<Admission> {
  const { conversation, message, take } = addressed;
  const { id: conversationId, spaceId } = conversation;
  const decision = await decide(tx, addressed);

  // The latest word on a message replaces any earlier one.
  if (take !== undefined) await tx.delete(silences).where(eq(silences.messageId, message.id));
  if ("silence" in decision) {
    await tx.insert(silences).values({ messageId: message.id, spaceId, reason: decision.silence });
    return decision;
  }
  const run = found(
    await tx
      .insert(runs)
      .values({
        ...decision,
        spaceId,
        conversationId,
        triggerId: message.id,
        personId: message.personId,
        take,
      })
      .returning(),
    "reply",
  );
  await appendToTape(services, tx, run, [{ type: "state", data: { state: "accepted" } }]);
  await services.queue.enqueue(tx, conversationId);
  return { runId: run.id };
}

/** Why Troupe neither answers nor listens in a place, if so. */
export function closedBecause(platform: string, { space, values }: Cascade): SilenceReason | undefined {
  if (space?.status === "pending") return "space_pending";
  if (space?.status === "declined") return "space_declined";
  return platform !== WEB && !values.enabled ? "replies_off" : undefined;
}

async function decide(
  tx: Tx,
  addressed: Addressed,
): Promise<{ personaId: string } | { silence: SilenceReason }> {
  const { conversation, cascade, message } = addressed;
  const silence = addressed.silence ?? closedBecause(conversation.platform, cascade);
  if (silence) return { silence };
  if (message.authorKind !== "person" || !message.personId) return { silence: "from_bot" };

  const personaId = conversation.personaId ?? cascade.values.personaId;
  const [persona] = personaId ? await selectUsablePersona(tx, conversation.spaceId, personaId) : [];
  if (!persona) return { silence: "no_persona" };
  if (!cascade.values.modelId) return { silence: "no_model" };

  const { lastMinute, waiting } = await countRuns(tx, message.personId);
  if (lastMinute >= cascade.values.runsPerMinute) return { silence: "too_fast" };
  if (waiting >= cascade.values.maxWaitingRuns) return { silence: "too_many_waiting" };
  return { personaId: persona.id };
}

async function countRuns(tx: Tx, personId: string) {
  // One person's messages in several channels take turns here, so that none slips past the limit.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${personId}, 0))`);
  const recent = gt(runs.createdAt, sql`now() - interval '1 minute'`);
  const counts = await tx
    .select({
      lastMinute: sql`count(*) filter (where ${recent})`.mapWith(Number),
      waiting: sql`count(*) filter (where ${runs.state} = 'accepted')`.mapWith(Number),
    })
    .from(runs)
    .where(and(eq(runs.personId, personId), or(recent, isNull(runs.endedAt))));
  return found(counts, "person");
}
