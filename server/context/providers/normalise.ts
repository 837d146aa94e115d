import type { ModelMessage, SystemModelMessage } from "ai";
import { isEmpty } from "../item.ts";
import { systemNote } from "../text/system-note.ts";
import { adaptSamplers, type CallSamplers } from "./adapt-samplers.ts";
import type { Adaptation } from "./adaptations.ts";
import { mergeTurns, type Turn } from "./merge-turns.ts";
import { toInstructions, toModelMessages } from "./model-messages.ts";
import { type ModelIdentity, rulesFor } from "./model-rules.ts";
import type { RequestOptions } from "./request-options.ts";
import type { ResolvedItem } from "./resolve-media.ts";

/** For the AI SDK: `streamText({ model, instructions, messages, ...samplers })`. */
export interface NormalisedPrompt {
  /** One system message, or none. */
  instructions: SystemModelMessage[];
  messages: ModelMessage[];
  samplers: CallSamplers;
  adaptations: Adaptation[];
}

/** Turns items, with their media resolved, into a request that this model accepts. */
export function normalise(
  items: readonly ResolvedItem[],
  model: ModelIdentity,
  options: RequestOptions = {},
): NormalisedPrompt {
  const rules = rulesFor(model);
  const { samplers, adaptations } = adaptSamplers(options.samplers ?? {}, rules, model.provider);
  const spoken = withoutEmpty(items);
  const firstTurn = spoken.findIndex((item) => item.zone !== "system" || item.role !== "system");
  const system = firstTurn === -1 ? spoken : spoken.slice(0, firstTurn);
  const turns = mergeTurns(spoken.slice(system.length));

  if (turns[0]?.role !== "user") {
    turns.unshift(noteTurn("The conversation begins."));
    adaptations.push({ kind: "opened-with-user" });
  }
  if (turns.at(-1)?.role === "assistant" && !turns.at(-1)?.toolCalls) {
    turns.push(noteTurn("Continue."));
    adaptations.push({ kind: "closed-with-user" });
  }

  // Anthropic refuses a prefill that ends in white space.
  const prefill = options.prefill?.trimEnd();
  if (prefill && rules.prefill) {
    turns.push({ role: "assistant", blocks: [{ text: prefill }] });
  } else if (prefill) {
    const request = noteTurn(`Begin your reply with exactly these words: ${prefill}`);
    const last = turns.at(-1);
    if (last?.role === "user") last.blocks.push(...request.blocks);
    else turns.push(request);
    adaptations.push({ kind: "prefill-as-instruction" });
  }

  // A write to the cache costs extra, so a one-off call, which has no boundary, asks for none.
  const breakpoints = items.some((item) => item.cacheBoundary) ? rules.breakpoints : null;
  return {
    instructions: toInstructions(
      system.map((item) => item.text),
      breakpoints,
    ),
    messages: turns.flatMap((turn) => toModelMessages(turn, breakpoints)),
    samplers,
    adaptations,
  };
}

/** An empty item hands its cache boundary to the one above it. */
function withoutEmpty(items: readonly ResolvedItem[]): ResolvedItem[] {
  const kept: ResolvedItem[] = [];
  for (const item of items) {
    const above = kept.at(-1);
    if (!isEmpty(item)) kept.push(item);
    else if (item.cacheBoundary && above) kept[kept.length - 1] = { ...above, cacheBoundary: true };
  }
  return kept;
}

function noteTurn(text: string): Turn {
  return { role: "user", blocks: [{ text: systemNote(text) }] };
}
