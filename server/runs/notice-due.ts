import { and, desc, eq, gt, isNotNull, isNull, ne, notInArray, or, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, outbox, providerHealth, type RunNotice, runs } from "../../db/schema/index.ts";
import { OFF_PLATFORM } from "../conversations/conversation.ts";
import type { BudgetError } from "../models/budgets/budget-error.ts";
import type { Run } from "./run-state.ts";

const OUTAGE = "I can't answer right now. An admin can see why in the Troupe dashboard.";

/** Each person hears of a limit that is theirs, and a channel hears once of one that they share. */
export const noticeOf = (
  { notice, occasion, personal, resetsAt }: BudgetError,
  { personId }: Run,
): RunNotice => ({
  text: notice,
  subject: `${personal ? personId : "all"} ${occasion}`,
  resetsAt: resetsAt?.toISOString(),
});

/** What to post in place of a failed reply, unless the channel has been told. The web chat and the API give the failure in its place. */
export async function dueNotice(tx: Tx, run: Run, notice: RunNotice | null | undefined) {
  const here = and(
    eq(conversations.id, run.conversationId),
    notInArray(conversations.platform, OFF_PLATFORM),
  );
  if ((await tx.$count(conversations, here)) === 0) return undefined;
  const told = notice ? await toldOfLimit(tx, run, notice) : await toldOfOutage(tx, run);
  return told ? undefined : (notice?.text ?? OUTAGE);
}

const posted = (run: Run) => and(eq(outbox.conversationId, run.conversationId), ne(outbox.state, "writing"));

/** A limit can last a month, and by the next day its notice has scrolled away. */
async function toldOfLimit(tx: Tx, run: Run, { subject }: RunNotice) {
  const [told] = await tx
    .select({ id: outbox.id })
    .from(outbox)
    .innerJoin(runs, eq(runs.id, outbox.runId))
    .where(
      and(
        posted(run),
        ne(outbox.content, ""),
        gt(outbox.createdAt, sql`now() - interval '1 day'`),
        eq(sql`${runs.notice} ->> 'subject'`, subject),
      ),
    )
    .limit(1);
  return told !== undefined;
}

/** One notice stands until a reply has succeeded there: for as long as a provider keeps failing, and an hour at least. */
async function toldOfOutage(tx: Tx, run: Run) {
  const began = sql`(select min(${providerHealth.failingSince}) from ${providerHealth}
    where ${providerHealth.failedAt} > now() - interval '1 minute')`;
  const [last] = await tx
    .select({ personaId: outbox.personaId })
    .from(outbox)
    .innerJoin(runs, eq(runs.id, outbox.runId))
    .where(
      and(
        posted(run),
        or(isNotNull(outbox.personaId), and(ne(outbox.content, ""), isNull(runs.notice))),
        gt(outbox.createdAt, sql`least(now() - interval '1 hour', ${began})`),
      ),
    )
    .orderBy(desc(outbox.seq))
    .limit(1);
  return last?.personaId === null;
}
