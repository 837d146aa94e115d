import type { Draft } from "../item.ts";
import type { Adaptation } from "./adaptations.ts";
import { noteTurn, type Turn } from "./merge-turns.ts";

export interface Prefill {
  text: string;
  /** It is a message that is to go on, so it must not be said again. */
  continues: boolean;
}

export function prefillOf(items: readonly Draft[]): string {
  return items.flatMap(({ tag, text }) => (tag === "PREFILL" ? [text] : [])).join("\n\n");
}

/** Ends the turns with the prefill, or with what comes nearest to it for a model that refuses one. */
export function closeTurns(
  turns: readonly Turn[],
  prefill: Prefill,
  accepted: boolean,
): { turns: Turn[]; adaptations: Adaptation[] } {
  const closed = [...turns];
  const adaptations: Adaptation[] = [];
  // Anthropic refuses a prefill that ends in white space.
  const text = prefill.text.trimEnd();
  const last = closed.at(-1);
  if (last?.role === "assistant" && !last.toolCalls) {
    closed.push(noteTurn("Continue."));
    adaptations.push({ kind: "closed-with-user" });
  }
  if (!text) return { turns: closed, adaptations };

  const spoken: Turn = { role: "assistant", blocks: [{ text }] };
  if (accepted) return { turns: [...closed, spoken], adaptations };
  if (prefill.continues) {
    const request = noteTurn("Go on from exactly where your last message stops, and repeat none of it.");
    return {
      turns: [...closed, spoken, request],
      adaptations: [...adaptations, { kind: "continue-as-instruction" }],
    };
  }
  const request = noteTurn(`Begin your reply with exactly these words: ${text}`);
  const end = closed.at(-1);
  if (end?.role === "user")
    closed[closed.length - 1] = { ...end, blocks: [...end.blocks, ...request.blocks] };
  else closed.push(request);
  return { turns: closed, adaptations: [...adaptations, { kind: "prefill-as-instruction" }] };
}
