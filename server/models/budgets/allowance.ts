import { and, eq, isNotNull, isNull, lt, or, sql } from "drizzle-orm";
import { budgetTallies, conversations, outbox, type runs } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import type { Caller, Services } from "../../services.ts";
import { currentOf, describeReset, formatAmount, formatFigure } from "./describe-limit.ts";
import { stateOf } from "./gauges.ts";
import { isPersonal } from "./limit.ts";
import { type Account, loadBooks } from "./load-books.ts";

/** "15 of 20 replies today". */
export function describeUse(account: Account) {
  const { measure, used, hard } = account;
  const amounts =
    hard === null
      ? formatAmount(measure, used)
      : `${formatFigure(measure, used)} of ${formatAmount(measure, hard)}`;
  return `${amounts} ${currentOf(account)}`;
}

export const CHEAPER = "Until then, replies may come from a simpler model.";

const isPastWarning = (account: Account) =>
  isPersonal(account) && account.soft !== null && stateOf(account, account.used) !== "fine";

const warningOf = (account: Account, now: Date) =>
  [
    `You have used ${describeUse(account)}.`,
    `That resets ${describeReset(account.resetsAt, account.timeZone, now)}.`,
    ...(account.useCheap && stateOf(account, account.used) === "warning" ? [CHEAPER] : []),
  ].join(" ");

/** Others in a channel read it, so it holds no figures. */
const OPEN_WARNING =
  "You have used much of your allowance. Type `/usage` to see how much, which only you will see.";

/** For the web chat, which shows it above the composer. Null while the caller has passed no warning level of their own. */
export async function ownWarning({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "member");
  const books = await loadBooks(db, { spaceId, personId: actor.personId });
  const passed = books?.accounts.find(isPastWarning);
  return books && passed ? warningOf(passed, books.at) : null;
}

/** On a platform, follows the reply that took its person past a warning level with a notice, once a period. */
export async function warnOfAllowance({ db }: Services, run: typeof runs.$inferSelect) {
  const { spaceId, personId, conversationId, triggerId } = run;
  const books = personId ? await loadBooks(db, { spaceId, personId }) : null;
  const due = books?.accounts.find((account) => isPastWarning(account) && !account.warned);
  if (!books || !due) return;
  await db.transaction(async (tx) => {
    const onPlatform = and(eq(conversations.id, conversationId), isNotNull(conversations.platformId));
    const [here] = await tx
      .select({ privateTo: conversations.personId })
      .from(conversations)
      .where(onPlatform);
    if (!here) return;
    const content = here.privateTo ? warningOf(due, books.at) : OPEN_WARNING;
    const [notice] = await tx
      .insert(outbox)
      .values({
        ...{ conversationId, replyToId: triggerId, content },
        ...{ progress: { parts: [], sends: 0 }, sourcePersonIds: personId ? [personId] : [] },
      })
      .returning({ id: outbox.id });
    // Last, because calls that are being settled wait for this row.
    const { id, warnedAt } = budgetTallies;
    const claimed = await tx
      .update(budgetTallies)
      .set({ warnedAt: sql`now()` })
      .where(and(eq(id, due.tallyId), or(isNull(warnedAt), lt(warnedAt, new Date(due.changedAt)))))
      .returning({ id });
    if (notice && claimed.length === 0) await tx.delete(outbox).where(eq(outbox.id, notice.id));
  });
}
