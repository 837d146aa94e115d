import { formatMoney } from "../price.ts";
import { isPersonal, type Limit, type Measure } from "./limit.ts";

export const formatFigure = (measure: Measure, amount: number) =>
  measure === "money" ? formatMoney(amount) : amount.toLocaleString("en");

/** "$5.00", "1 reply", "20,000 tokens". */
export function formatAmount(measure: Measure, amount: number) {
  const one = { money: "", tokens: " token", replies: " reply" };
  const many = { money: "", tokens: " tokens", replies: " replies" };
  return formatFigure(measure, amount) + (amount === 1 ? one : many)[measure];
}

const oftenOf = ({ period }: Pick<Limit, "period">) => (period === "day" ? "daily" : "monthly");

export const currentOf = ({ period }: Pick<Limit, "period">) => (period === "day" ? "today" : "this month");

/** "Warns at $4.00, stops at $5.00 a day". */
export function amountsOf(limit: Pick<Limit, "measure" | "period" | "soft" | "hard" | "useCheap">) {
  const { measure, period, soft, hard, useCheap } = limit;
  const warns = `Warns${useCheap ? " and moves to the cheap model" : ""} at`;
  if (hard === null)
    return soft === null ? `No ${kindOf(limit)}` : `${warns} ${formatAmount(measure, soft)} a ${period}`;
  const stops = `${formatAmount(measure, hard)} a ${period}`;
  return soft === null ? `Stops at ${stops}` : `${warns} ${formatFigure(measure, soft)}, stops at ${stops}`;
}

/** "daily limit on spending". */
export const kindOf = (limit: Pick<Limit, "measure" | "period">) =>
  `${oftenOf(limit)} limit on ${limit.measure === "money" ? "spending" : limit.measure}`;

/** Whom it covers, as a heading. */
export function titleOf(limit: Pick<Limit, "scope" | "spaceId" | "roleName">, personName?: string | null) {
  return {
    everyone: limit.spaceId ? "The whole server" : "The whole installation",
    each_server: "Each server",
    role_pool: `Everyone with ${limit.roleName}, together`,
    each_person: limit.spaceId ? "Each member" : "Each person, across servers",
    each_holder: `Each member with ${limit.roleName}`,
    person: personName ?? "One person",
  }[limit.scope];
}

/** For staff, in the middle of a sentence. A run's reason outlives an erasure, so there it is given no person's name. */
export function nameOf(limit: Omit<Limit, "id">, personName = "this person") {
  const whom = {
    everyone: limit.spaceId ? "this server" : "the whole installation",
    each_server: "each server",
    role_pool: `the role ${limit.roleName}`,
    each_person: "each person",
    each_holder: `each member with ${limit.roleName}`,
    person: personName,
  }[limit.scope];
  return `the ${limit.byOwner && limit.spaceId ? "owner’s " : ""}${kindOf(limit)} for ${whom}`;
}

/** For the person who asked, at the start of a sentence. It may be posted, so it names no role. */
export function allowanceOf(limit: Limit) {
  const allowance = `${oftenOf(limit)} allowance`;
  if (isPersonal(limit)) return `Your ${allowance}`;
  if (limit.roleId) return `The ${allowance} that your role shares`;
  return limit.spaceId || limit.scope === "each_server"
    ? `This server’s ${allowance}`
    : `The bot’s ${allowance}`;
}

/** "in 6 hours, on 26 December at 00:00 (Europe/Berlin)". The second half stays true in a message that is read later. */
export function describeReset(at: Date, timeZone: string, now: Date) {
  const minutes = Math.max(1, Math.ceil((at.getTime() - now.getTime()) / 60_000));
  const relative = new Intl.RelativeTimeFormat("en");
  const wait =
    minutes < 90
      ? relative.format(minutes, "minute")
      : minutes < 48 * 60
        ? relative.format(Math.round(minutes / 60), "hour")
        : relative.format(Math.round(minutes / (24 * 60)), "day");
  const day = at.toLocaleDateString("en-GB", { timeZone, day: "numeric", month: "long" });
  const time = at.toLocaleTimeString("en-GB", { timeZone, timeStyle: "short" });
  return `${wait}, on ${day} at ${time} (${timeZone.replaceAll("_", " ")})`;
}
