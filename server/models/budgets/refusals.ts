import { BudgetError } from "./budget-error.ts";
import { allowanceOf, describeReset, formatAmount, nameOf } from "./describe-limit.ts";
import { isPersonal } from "./limit.ts";
import type { Account } from "./load-books.ts";

/** A hard limit, and the most that a call may take of it. Null if its model has no price. */
export interface Need {
  account: Account & { hard: number };
  amount: number | null;
}

const whoMayChange = ({ byOwner }: Account) => (byOwner ? "The owner" : "An admin");

/** Others in the channel may be under no such limit. */
const isNarrow = (account: Account) => isPersonal(account) || account.roleId !== null;

/** A limit that was raised and is used up again is news again. */
const occasionOf = ({ id, changedAt, resetsAt }: Account, cause: string) =>
  [id, changedAt, resetsAt.toISOString(), cause].join(" ");

const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function refusalOf({ account, amount }: Need, modelName: string, now: Date) {
  const { measure, used, hard, resetsAt } = account;
  const remedy = `${whoMayChange(account)} can raise it on the Budgets page`;
  const noReset = (message: string) => ({
    message,
    notice:
      "I can’t answer within the budget that is set here. An admin can see why in the Troupe dashboard.",
    resetsAt: null,
  });
  if (amount === null)
    return noReset(
      `The model ${modelName} has no price, so ${nameOf(account)} could not count it. Enter its price on the Models page, 0 if it is free.`,
    );
  if (hard === 0)
    return {
      message: `${sentence(nameOf(account))} is zero. ${remedy}.`,
      notice: `${allowanceOf(account)} is set to zero, so I can’t answer.`,
      resetsAt: null,
    };
  const worstCase = `A call to ${modelName} may take up to ${formatAmount(measure, amount)}`;
  if (amount > hard)
    return noReset(
      `${worstCase}, which is more than all of ${nameOf(account)}. ${remedy}. A lower “longest reply” for the model, a shorter history or less reasoning effort also helps.`,
    );
  const reset = `It resets ${describeReset(resetsAt, account.timeZone, now)}.`;
  const cause =
    used >= hard
      ? `${sentence(nameOf(account))} is used up.`
      : `${worstCase}, which is more than is left of ${nameOf(account)}.`;
  const state = used >= hard ? "is used up" : "has too little left for another reply";
  return {
    message: `${cause} ${reset} ${remedy}.`,
    notice: `${allowanceOf(account)} ${state}. ${reset}`,
    resetsAt,
  };
}

/** A free model passes a limit on money, a smaller one may fit what is left, and a server's own key passes the owner's. */
const dependsOnModel = ({ account: { measure, byOwner, used, hard } }: Need) =>
  byOwner || measure === "money" || used < hard;

export const isBeyond = ({ account, amount }: Need) =>
  amount === null || account.used + amount > account.hard;

/** Of the limits that have no room, it tells of the one that will be in the way longest. Null if all have room. */
export function refuse(needs: Need[], modelName: string, now: Date) {
  const beyond = needs.filter(isBeyond);
  const lastsUntil = ({ resetsAt }: { resetsAt: Date | null }) =>
    resetsAt?.getTime() ?? Number.MAX_SAFE_INTEGER;
  const [longest] = beyond
    .map((need) => ({ ...refusalOf(need, modelName, now), account: need.account }))
    .toSorted((a, b) => lastsUntil(b) - lastsUntil(a));
  if (!longest) return null;
  const { message, notice, resetsAt, account } = longest;
  return new BudgetError(message, {
    notice,
    resetsAt,
    dependsOnModel: beyond.every(dependsOnModel),
    useCheap: beyond.some((need) => need.account.useCheap),
    personal: isNarrow(account),
    occasion: occasionOf(account, resetsAt ? "used up" : "cannot fit"),
  });
}

export const refuseForNow = (account: Account) =>
  new BudgetError(
    `Other calls that are under way have reserved all that is left of ${nameOf(account)}. Try again in a moment. ${whoMayChange(account)} can raise it on the Budgets page.`,
    {
      notice: `${allowanceOf(account)} is taken up by replies that are being written. Try again in a moment.`,
      resetsAt: null,
      dependsOnModel: false,
      personal: isNarrow(account),
      occasion: occasionOf(account, "crowded"),
    },
  );
