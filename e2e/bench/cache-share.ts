import {
  buildContext,
  buildTurn,
  type ContextMessage,
  type ContextPersona,
  countTokens,
  DEFAULT_HISTORY_SIZE,
  messagesToLoad,
  normalise,
} from "../../server/context/index.ts";
import { seededRandom } from "../../server/context/seeded-random.ts";
import { anthropicCache, billedTokens } from "./anthropic-cache.ts";
import type { ChatTurn } from "./group-chat.ts";

export type Windowing = (messages: ContextMessage[]) => ContextMessage[];

export const strides: Windowing = (messages) => messages.slice(-messagesToLoad());

/** The same layout and breakpoints, but always the newest 80 messages. */
export const sliding: Windowing = (messages) =>
  messages.slice(-DEFAULT_HISTORY_SIZE).map((message, position) => ({ ...message, position }));

/** Plays a chat against an empty cache. Token figures are per turn. */
export function playChat(chat: readonly ChatTurn[], persona: ContextPersona, windowing: Windowing) {
  const send = anthropicCache(countTokens);
  const random = seededRandom(1);
  const sum = { total: 0, read: 0, written: 0 };
  for (const { messages, recalled, now } of chat) {
    const context = buildContext(
      {
        persona,
        messages: windowing(messages),
        recalled,
        server: { name: "The Green Room" },
        conversation: { kind: "channel", name: "general" },
      },
      { now, random, countTokens },
    );
    const request = normalise(buildTurn(context), { provider: "anthropic", modelId: "claude-sonnet-4-6" });
    const usage = send(request, now.getTime());
    sum.total += usage.total;
    sum.read += usage.read;
    sum.written += usage.written;
  }
  return {
    share: sum.read / sum.total,
    sent: sum.total / chat.length,
    billed: billedTokens(sum) / chat.length,
  };
}
