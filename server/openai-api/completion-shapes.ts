import type { StoredUsage } from "../../db/schema/index.ts";
import type { Outcome } from "./read-outcome.ts";

/** What every answer to one request begins with. */
export interface Head {
  id: string;
  created: number;
  model: string;
}

/** Over all of a reply's steps, and with all that Troupe put in the prompt. */
function usageOf(usage: StoredUsage | null) {
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, reasoningTokens = 0 } = usage ?? {};
  return {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
    prompt_tokens_details: { cached_tokens: cacheReadTokens },
    completion_tokens_details: { reasoning_tokens: reasoningTokens },
  };
}

export const wholeCompletion = (head: Head, { text, finishReason, usage }: Outcome) => ({
  ...head,
  object: "chat.completion",
  choices: [
    {
      index: 0,
      message: { role: "assistant", content: text, refusal: null },
      logprobs: null,
      finish_reason: finishReason,
    },
  ],
  usage: usageOf(usage),
});

/** Where usage was asked for, it comes in a last chunk without choices, and is null in the others. */
export function chunkShapes(head: Head, includeUsage: boolean) {
  const common = { ...head, object: "chat.completion.chunk", ...(includeUsage && { usage: null }) };
  const chunk = (delta: object, finishReason: string | null = null) => ({
    ...common,
    choices: [{ index: 0, delta, logprobs: null, finish_reason: finishReason }],
  });
  return {
    opening: chunk({ role: "assistant", content: "" }),
    text: (content: string) => chunk({ content }),
    closing: ({ finishReason, usage }: Outcome) => [
      chunk({}, finishReason),
      ...(includeUsage ? [{ ...common, choices: [], usage: usageOf(usage) }] : []),
    ],
  };
}
