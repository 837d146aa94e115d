import type { Services } from "../../services.ts";
import type { BudgetError } from "./budget-error.ts";
import { nameOf } from "./describe-limit.ts";
import { type Books, loadBooks } from "./load-books.ts";
import { counts, needsOf, type PaidModel } from "./needs.ts";
import type { Payer } from "./payer.ts";
import { refuse } from "./refusals.ts";

/** Where a payer stands against their limits. It only informs the planner: `reserve` is what holds them. */
export interface Standing {
  /** Set when a hard limit is used up, whatever the model. */
  blocked: BudgetError | null;
  /** The soft limits that have been passed, in words for the inspector. */
  warnings: string[];
  /** One of those asks for the cheap model. */
  preferCheap: boolean;
}

export const UNLIMITED: Standing = { blocked: null, warnings: [], preferCheap: false };

function refusalFor({ accounts, at, replied }: Books, { runId }: Payer, model: PaidModel) {
  const money = model.price && (model.price.input > 0 || model.price.output > 0 ? 1 : 0);
  const least = { money, tokens: 1, replies: runId && !replied ? 1 : 0 };
  return refuse(needsOf(accounts, model, least), model.modelId, at);
}

/** `models` are those that the call may go to, the requested one first. */
export async function loadStanding({ db }: Services, payer: Payer, models: PaidModel[]): Promise<Standing> {
  const books = await loadBooks(db, payer);
  const [requested] = models;
  if (!books || !requested) return UNLIMITED;

  const refusals = models.map((model) => refusalFor(books, payer, model));
  const soft = books.accounts.filter((account) => account.soft !== null && counts(account, requested));
  // A run that has been counted must not pass a limit by its own doing, and change its model between two steps.
  const own = Number(books.replied);
  const passed = soft.filter(
    ({ measure, used, soft }) => used - (measure === "replies" ? own : 0) >= (soft ?? 0),
  );
  const blind = requested.price
    ? []
    : soft.filter(({ measure, hard }) => measure === "money" && hard === null);
  return {
    blocked: refusals.every(Boolean) ? (refusals[0] ?? null) : null,
    warnings: [
      ...passed.map((account) => `Usage is past the warning level of ${nameOf(account)}.`),
      ...blind.map((account) => `${requested.modelId} has no price, so ${nameOf(account)} cannot count it.`),
    ],
    preferCheap: [...passed, ...blind].some(({ useCheap }) => useCheap),
  };
}
