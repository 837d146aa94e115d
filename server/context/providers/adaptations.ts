import type { Samplers } from "./model-rules.ts";

/** A change that `normalise` made because the model would have refused the request. */
export type Adaptation =
  | { kind: "opened-with-user" }
  | { kind: "closed-with-user" }
  | { kind: "prefill-as-instruction" }
  | { kind: "continue-as-instruction" }
  | { kind: "system-as-note" }
  | { kind: "directives-above-tools" }
  | { kind: "sampler-dropped"; sampler: keyof Samplers }
  | { kind: "sampler-limited"; sampler: keyof Samplers; limit: number };

const SAMPLER_LABELS: Record<keyof Samplers, string> = {
  temperature: "Temperature",
  topP: "Top P",
  topK: "Top K",
  topA: "Top A",
  minP: "Min P",
  repetitionPenalty: "Repetition penalty",
  reasoningEffort: "Reasoning effort",
  frequencyPenalty: "Frequency penalty",
  presencePenalty: "Presence penalty",
  seed: "Seed",
  stopSequences: "Stop sequences",
};

export function describeAdaptation(adaptation: Adaptation): string {
  switch (adaptation.kind) {
    case "opened-with-user":
      return "A short opening note was added, because the first message must be a user's.";
    case "closed-with-user":
      return "A short closing note was added, because the history ends with the persona's own message.";
    case "prefill-as-instruction":
      return "This model refuses a prefill, so it was asked to begin with those words instead.";
    case "continue-as-instruction":
      return "This model refuses a prefill, so it was asked to go on with its last message instead.";
    case "system-as-note":
      return "This model may refuse a system message among the turns, so the preset's were sent in their places as notes.";
    case "directives-above-tools":
      return "This model may refuse a note after a tool's result, so the closing instructions went above the tool calls.";
    case "sampler-dropped":
      return `The setting “${SAMPLER_LABELS[adaptation.sampler]}” was left out, because this model refuses it.`;
    case "sampler-limited":
      return `The setting “${SAMPLER_LABELS[adaptation.sampler]}” was held to this model's limit of ${adaptation.limit}.`;
  }
}
