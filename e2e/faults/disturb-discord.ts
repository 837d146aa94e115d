import { setTimeout as sleep } from "node:timers/promises";
import type { FakeDiscord } from "../fakes/discord/index.ts";
import { rateLimited, refusal } from "../fakes/discord/refusal.ts";
import { NO_RESPONSE } from "../fakes/send-faults.ts";
import type { Chance } from "./chance.ts";

const never = () => new Promise<never>(() => {});
const LATE_MS = 1200;

/** Each gets the means to carry the request out, and returns the answer. */
const MISHAPS = {
  "429": () => rateLimited(1),
  "long 429": () => rateLimited(4),
  "500": () => refusal("serverError"),
  "cut off": () => NO_RESPONSE,
  "took effect, then 500": (act) => act().then(() => refusal("serverError")),
  "took effect, then cut off": (act) => act().then(() => NO_RESPONSE),
  "cut off, then took effect": (act) => {
    void sleep(LATE_MS).then(act);
    return NO_RESPONSE;
  },
  "no answer": never,
  "took effect, no answer": (act) => act().then(never),
} satisfies Record<string, (act: () => Promise<unknown>) => unknown>;

export type DiscordMishap = keyof typeof MISHAPS;
export const DISCORD_MISHAPS = Object.keys(MISHAPS) as DiscordMishap[];

interface Disturbance {
  chance: Chance;
  oneIn: number;
  mishaps: readonly DiscordMishap[];
  struck(fault: string): void;
}

/** Has some of the requests to Discord go wrong, of every kind but the answers to a button. */
export function disturbDiscord(discord: FakeDiscord, { chance, oneIn, mishaps, struck }: Disturbance) {
  const cards = [...mishaps, ...Array<undefined>(mishaps.length * (oneIn - 1))];
  const decks = new Map<string, () => DiscordMishap | undefined>();

  discord.interfere(({ method, path }, act) => {
    discord.requests.length = 0;
    const kind = kindOf(method, path);
    if (!kind || mishaps.length === 0) return act();
    const deck = decks.get(kind) ?? chance.deck(cards);
    decks.set(kind, deck);
    const mishap = deck();
    // Troupe can look for a message that came late, but cannot tell that an edit has yet to be overtaken by an older.
    if (!mishap || (mishap === "cut off, then took effect" && !kind.endsWith("send"))) return act();
    struck(`Discord, ${kind}: ${mishap}`);
    return MISHAPS[mishap](() => act().catch((error: unknown) => error));
  });
}

function kindOf(method: string, path: string) {
  if (path.startsWith("/interactions/")) return undefined;
  if (method === "POST" && path.endsWith("/messages")) return "bot's send";
  if (method === "POST" && path.startsWith("/webhooks/")) return "webhook's send";
  return method === "PATCH" && path.includes("/messages/") ? "edit" : "other request";
}
