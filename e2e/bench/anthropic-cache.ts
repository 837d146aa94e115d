import { createHash } from "node:crypto";
import type { NormalisedPrompt } from "../../server/context/index.ts";

// https://platform.claude.com/docs/en/build-with-claude/prompt-caching
const MAX_BREAKPOINTS = 4;
const LOOKBACK_BLOCKS = 20;
const MIN_TOKENS = 1024;
const LIFE_MS = 5 * 60_000;
const WRITE_PRICE = 1.25;
const READ_PRICE = 0.1;

export interface CacheUsage {
  total: number;
  read: number;
  written: number;
}

type Request = Pick<NormalisedPrompt, "instructions" | "messages">;

/** In tokens at the ordinary input price. */
export function billedTokens({ total, read, written }: CacheUsage): number {
  return total - read - written + read * READ_PRICE + written * WRITE_PRICE;
}

/** Anthropic's prompt cache: entries are written at breakpoints only, and found only where a block ends. */
export function anthropicCache(countTokens: (text: string) => number) {
  const expiries = new Map<string, number>();

  return function send(request: Request, now: number): CacheUsage {
    const prefixes = prefixesOf(request, countTokens);
    const breakpoints = prefixes.filter((prefix) => prefix.breakpoint);
    if (breakpoints.length > MAX_BREAKPOINTS) {
      throw new Error(
        `Anthropic allows ${MAX_BREAKPOINTS} breakpoints, and this request has ${breakpoints.length}.`,
      );
    }

    const hit = breakpoints
      .flatMap(({ blocks }) => prefixes.slice(Math.max(0, blocks - LOOKBACK_BLOCKS), blocks))
      .findLast(({ hash }) => (expiries.get(hash) ?? 0) > now);
    const stored = breakpoints.filter(({ tokens }) => tokens >= MIN_TOKENS);
    for (const { hash } of hit ? [hit, ...stored] : stored) expiries.set(hash, now + LIFE_MS);

    const read = hit?.tokens ?? 0;
    return { total: prefixes.at(-1)?.tokens ?? 0, read, written: (stored.at(-1)?.tokens ?? 0) - read };
  };
}

/** One for each content block: the request from its start to the end of that block. */
function prefixesOf({ instructions, messages }: Request, countTokens: (text: string) => number) {
  const hash = createHash("sha256");
  let tokens = 0;
  let blocks = 0;
  return [...instructions, ...messages].flatMap(({ role, content, providerOptions }) => {
    const parts =
      typeof content === "string" ? [{ type: "text" as const, text: content, providerOptions }] : content;
    return parts.map((part) => {
      if (part.type !== "text")
        throw new Error(`The simulation takes text only, and got a ${part.type} part.`);
      tokens += countTokens(part.text);
      hash.update(JSON.stringify([role, part.text]));
      const breakpoint = part.providerOptions?.anthropic?.cacheControl !== undefined;
      return { hash: hash.copy().digest("hex"), tokens, blocks: ++blocks, breakpoint };
    });
  });
}
