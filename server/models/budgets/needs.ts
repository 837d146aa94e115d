import { costOf } from "../price.ts";
import type { RoutedModel } from "../routing/route.ts";
import type { Measure } from "./limit.ts";
import type { Account } from "./load-books.ts";
import type { Need } from "./refusals.ts";
import { imageSurcharge } from "./surcharges.ts";

export type PaidModel = Pick<RoutedModel, "modelId" | "price" | "ownKey">;

/** A provider's tokenizer can count far more than Troupe's, and its chat template and tools add to the prompt. */
const COUNT_MARGIN = 2;
const TEMPLATE_TOKENS = 500;

/** The most that a call may come to: the whole prompt at its dearest rate, and the longest reply. */
export function worstCase(call: {
  inputTokens: number;
  images?: number;
  maxOutputTokens: number;
  model: PaidModel;
}) {
  const { inputTokens, images = 0, maxOutputTokens: outputTokens, model } = call;
  const { price } = model;
  const added = (outputTokens > 0 ? TEMPLATE_TOKENS : 0) + imageSurcharge(model, images);
  const input = Math.ceil(inputTokens * COUNT_MARGIN) + added;
  const plain = { inputTokens: input, outputTokens, cacheReadTokens: 0, cacheWriteTokens: 0 };
  const ways = [plain, { ...plain, cacheWriteTokens: input }, { ...plain, cacheReadTokens: input }];
  const cost = price && Math.max(...ways.map((tokens) => costOf(tokens, price)));
  return { inputTokens: input, outputTokens, cost };
}

/** The owner's limits guard the owner's keys alone. */
export const counts = (account: Account, { ownKey }: PaidModel) => !(account.byOwner && ownKey);

/** The hard limits that a call draws on. */
export const needsOf = (accounts: Account[], model: PaidModel, amounts: Record<Measure, number | null>) =>
  accounts.flatMap((account): Need[] => {
    const { hard, measure } = account;
    if (hard === null || amounts[measure] === 0 || !counts(account, model)) return [];
    return [{ account: { ...account, hard }, amount: amounts[measure] }];
  });
