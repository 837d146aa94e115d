import type { Samplers } from "../providers/model-rules.ts";
import type { Preset } from "./preset-schema.ts";

/** A value that means "off" is not sent, since a model that lacks the setting would refuse it for nothing. */
export function presetSamplers({ samplers }: Preset): Samplers {
  const { temperature, topP, topK, topA, minP, repetitionPenalty, seed, reasoningEffort } = samplers;
  const positive = (value: number | null): value is number => value !== null && value > 0;
  const { frequencyPenalty, presencePenalty } = samplers;
  return {
    ...(temperature !== null && { temperature: Math.max(0, temperature) }),
    ...(positive(topP) && { topP: Math.min(1, topP) }),
    ...(positive(topK) && { topK: Math.ceil(topK) }),
    ...(positive(topA) && { topA }),
    ...(positive(minP) && { minP }),
    ...(frequencyPenalty ? { frequencyPenalty } : {}),
    ...(presencePenalty ? { presencePenalty } : {}),
    ...(positive(repetitionPenalty) && repetitionPenalty !== 1 && { repetitionPenalty }),
    ...(seed !== null && seed >= 0 && { seed: Math.floor(seed) }),
    ...(reasoningEffort && { reasoningEffort }),
  };
}
