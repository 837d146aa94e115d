import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { count } from "@/app/_components/prompt/quantities.ts";
import type { Grouping, Period, Purpose, Purse } from "@/server/usage/usage-schema.ts";

export type Report = RouterOutputs["usage"]["report"];
export type Group = Report["groups"][number];
export type Point = Report["series"][number];
export type Sums = Point["parts"][number];

export const PERIOD_NAMES: Record<Period, string> = {
  today: "Today",
  "7d": "Last 7 days",
  "30d": "Last 30 days",
  month: "This month",
  "last-month": "Last month",
  "90d": "Last 90 days",
  year: "Last 52 weeks",
  custom: "Choose days",
};

export const GROUPING_NAMES: Record<Grouping, string> = {
  server: "Server",
  persona: "Persona",
  model: "Model",
  person: "Person",
  purpose: "Purpose",
};

export const PURPOSE_NAMES: Record<Purpose, string> = {
  reply: "Replies",
  api: "API replies",
  summary: "Summaries",
  label: "Sticker labels",
  facts: "Fact checks",
  embedding: "Embeddings",
  ask: "Direct questions",
  test: "Model tests",
};

const NAMELESS: Record<Grouping, string> = {
  server: "No server, or an erased one",
  persona: "No persona, or a deleted one",
  model: "Unnamed model",
  person: "Nobody in particular",
  purpose: "Other work",
};

export function groupName(by: Grouping, { named }: Group) {
  if (!named) return NAMELESS[by];
  const purposes: Record<string, string> = PURPOSE_NAMES;
  return (by === "purpose" && purposes[named.name]) || named.name;
}

export function purseName(purse: Purse, { isOwner, scope }: { isOwner: boolean; scope: "all" | "server" }) {
  if (purse === "owner") return isOwner ? "your keys" : "the owner’s keys";
  return scope === "all" ? "servers’ own keys" : "this server’s own key";
}

/** A server's own key is shown only where it has been used. */
export function pursesOf({ totals }: Report, chosen: Purse | null): Purse[] {
  if (chosen) return [chosen];
  return Object.values(totals.server).some(Boolean) ? ["owner", "server"] : ["owner"];
}

export const calls = (value: number) => `${count(value)} ${value === 1 ? "call" : "calls"}`;

export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

/** `short` is for an axis. */
export function timeName({ step, timeZone }: Report, start: Date, short = false) {
  const day = { month: "short", day: "numeric" } as const;
  const hour = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  if (step === "hour") return start.toLocaleString("en", { timeZone, ...hour, ...(!short && day) });
  if (short) return start.toLocaleString("en", { timeZone, ...day });
  if (step === "day") return start.toLocaleString("en", { timeZone, weekday: "short", ...day });
  return `Week from ${start.toLocaleString("en", { timeZone, dateStyle: "medium" })}`;
}
