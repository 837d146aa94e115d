import { and, eq, gte, ne, sql } from "drizzle-orm";
import { modelCalls } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { CHEAPER, describeUse } from "../models/budgets/allowance.ts";
import { allowanceOf, describeReset, formatAmount } from "../models/budgets/describe-limit.ts";
import { stateOf } from "../models/budgets/gauges.ts";
import { isPersonal } from "../models/budgets/limit.ts";
import { type Account, loadBooks } from "../models/budgets/load-books.ts";
import { windowOf } from "../models/budgets/period.ts";
import { type Handler, type Invocation, plain } from "./command.ts";

const BAR_LENGTH = 10;

function bar({ used, hard }: Account) {
  if (hard === null) return "";
  const full = used >= hard ? BAR_LENGTH : Math.floor((BAR_LENGTH * used) / hard);
  return `${"▰".repeat(full)}${"▱".repeat(BAR_LENGTH - full)} `;
}

/** A member learns the figures of their own limits and their roles'. Of the rest, only that one is used up. */
export const usage: Handler = async (invocation) => {
  const { db, actor, conversation } = invocation;
  const books = await loadBooks(db, { spaceId: conversation.spaceId, personId: actor.personId });
  const { accounts = [], at = new Date() } = books ?? {};
  const reset = ({ resetsAt, timeZone }: Account) => `It resets ${describeReset(resetsAt, timeZone, at)}.`;
  const isTheirs = (account: Account) => isPersonal(account) || account.roleId !== null;

  const theirs = accounts.filter(isTheirs).map((account) => {
    const state = stateOf(account, account.used, account.refused);
    const whose = isPersonal(account)
      ? "You have"
      : `Everyone with ${plain(account.roleName ?? "")} has together`;
    const warning = `That is past the warning level.${account.useCheap ? ` ${CHEAPER}` : ""}`;
    return [
      `${bar(account)}**${whose} used ${describeUse(account)}${account.spaceId ? "" : ", across all servers"}.**`,
      account.hard === 0 ? "" : reset(account),
      state === "warning" ? warning : "",
      state === "stopping" && account.used < (account.hard ?? 0)
        ? "What is left is too little for a reply."
        : "",
    ]
      .filter(Boolean)
      .join(" ");
  });
  const shared = accounts
    .filter((account) => !isTheirs(account) && stateOf(account, account.used, account.refused) === "stopping")
    .map((account) => `**${allowanceOf(account)} is used up.** ${reset(account)}`);
  const own = theirs.length > 0 ? theirs : ["**You have no limit of your own here.**"];
  return {
    text: [...own, ...shared, await describeTotals(invocation, at)].join("\n\n"),
  };
};

async function describeTotals({ db, actor, conversation, cascade }: Invocation, now: Date) {
  const since = (period: "day" | "month") =>
    gte(modelCalls.createdAt, windowOf(period, cascade.values.timeZone, now).startsAt);
  const sums = (period: "day" | "month") => ({
    replies: sql`count(*) filter (where reply and ${since(period)})`.mapWith(Number),
    tokens: sql`coalesce(sum(input_tokens + output_tokens) filter (where ${since(period)}), 0)`.mapWith(
      Number,
    ),
  });
  const theirs = and(eq(modelCalls.personId, actor.personId), eq(modelCalls.spaceId, conversation.spaceId));
  const { day, month } = found(
    await db
      .select({ day: sums("day"), month: sums("month") })
      .from(modelCalls)
      .where(and(theirs, ne(modelCalls.state, "reserved"), since("month"))),
    "usage",
  );
  const words = ({ replies, tokens }: typeof day) =>
    `${formatAmount("replies", replies)} (${formatAmount("tokens", tokens)})`;
  return `In this server you have had ${words(day)} today, and ${words(month)} this month.`;
}
