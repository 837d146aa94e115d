import { and, asc, desc, eq, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { outbox, type PacedReply, platformMessages } from "../../db/schema/index.ts";
import type { Sources } from "../context/index.ts";
import { sourceColumns } from "../conversations/source-columns.ts";
import { found } from "../errors.ts";
import type { Run } from "./run-state.ts";

export type OutboxEntry = typeof outbox.$inferSelect;

type Columns = typeof outbox.$inferInsert;

export interface Reply
  extends Pick<
    Columns,
    | "content"
    | "shown"
    | "partial"
    | "mentionable"
    | "expression"
    | "imageIds"
    | "reactions"
    | "answers"
    | "details"
    | "effects"
    | "paced"
  > {
  asSpeaker: boolean;
  sources: Sources;
}

// Rounded down, because the column rounds to the nearest millisecond and could otherwise lie in the future.
const NOW = sql`date_trunc('milliseconds', now())`;

/** A run's one entry. What it has already posted stays with it, to be edited into whatever it says now. */
async function writeEntry(tx: Tx, run: Run, set: Partial<Columns>, initial: Partial<Columns> = {}) {
  const rows = await tx
    .insert(outbox)
    .values({
      runId: run.id,
      conversationId: run.conversationId,
      replyToId: run.triggerId,
      content: "",
      progress: { parts: [], sends: 0 },
      deliverAt: NOW,
      ...initial,
      ...set,
    })
    .onConflictDoUpdate({ target: outbox.runId, set })
    .returning();
  return found(rows, "reply");
}

export async function postReply(tx: Tx, run: Run, reply: Reply, state: "writing" | "waiting" = "waiting") {
  const { sources, asSpeaker, ...said } = reply;
  const { personaId, replacesId } = run;
  return writeEntry(
    tx,
    run,
    {
      ...said,
      state,
      personaId,
      replacesId,
      ...(said.paced && { deliverAt: firstPartAt(run, said.paced) }),
      ...sourceColumns(sources),
    },
    { voice: asSpeaker ? "speaker" : "bot", ...(replacesId && (await partsOf(tx, replacesId, asSpeaker))) },
  );
}

/** The time that the model took counts as reading and typing. */
const firstPartAt = ({ createdAt }: Run, { readingMs, parts }: PacedReply) =>
  new Date(createdAt.getTime() + readingMs + (parts[0]?.typingMs ?? 0));

/** Where a reply stands on its platform, so that another can be written over it. */
async function partsOf(tx: Tx, messageId: string, asSpeaker: boolean) {
  const posted = await tx
    .select({ id: platformMessages.platformId })
    .from(platformMessages)
    .where(eq(platformMessages.messageId, messageId))
    .orderBy(asc(platformMessages.part));
  const [last] = await tx
    .select()
    .from(outbox)
    .where(eq(outbox.messageId, messageId))
    .orderBy(desc(outbox.seq))
    .limit(1);
  const unknown = { text: "", bySpeaker: asSpeaker && !last };
  const parts = posted.map(({ id }) => ({
    ...(last?.progress?.parts[last.postedIds.indexOf(id)] ?? unknown),
    text: "",
  }));
  return { postedIds: posted.map(({ id }) => id), progress: { parts, sends: 0 } };
}

/** Makes what a stopped run had written earlier, before a pause or a crash, its reply. False if there is none. */
export async function keepWritten(tx: Tx, run: Run) {
  const kept = await tx
    .update(outbox)
    .set({ state: "waiting", partial: true })
    .where(and(eq(outbox.runId, run.id), eq(outbox.state, "writing")))
    .returning({ id: outbox.id });
  return kept.length > 0;
}

/** Ends a run that has no reply. What it had posted is taken back, or becomes the notice. */
export async function postNothing(tx: Tx, run: Run, { notice }: { notice?: string } = {}) {
  const set = {
    state: "waiting",
    personaId: null,
    voice: "bot",
    content: "",
    shown: null,
    expression: null,
    reactions: null,
    paced: null,
    details: null,
  } as const;
  if (notice) await writeEntry(tx, run, { ...set, content: notice });
  else await tx.update(outbox).set(set).where(eq(outbox.runId, run.id));
}
