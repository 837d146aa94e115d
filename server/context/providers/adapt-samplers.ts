import type { Adaptation } from "./adaptations.ts";
import type { ModelIdentity, ModelRules, Samplers } from "./model-rules.ts";

/** Call settings of the AI SDK. */
export interface CallSamplers
  extends Omit<Samplers, "minP" | "topA" | "repetitionPenalty" | "reasoningEffort"> {
  reasoning?: "minimal" | "low" | "medium" | "high" | "max";
  /** The SDK refuses a system message among the others without this. */
  allowSystemInMessages?: true;
  providerOptions?: { openaiCompatible: Record<string, number> };
}

export function adaptSamplers(
  wanted: Samplers,
  rules: ModelRules,
  provider: ModelIdentity["provider"],
): { samplers: CallSamplers; adaptations: Adaptation[] } {
  const kept = { ...wanted };
  const adaptations: Adaptation[] = [];
  const drop = (sampler: keyof Samplers) => {
    if (kept[sampler] !== undefined) adaptations.push({ kind: "sampler-dropped", sampler });
    delete kept[sampler];
  };

  rules.rejects.forEach(drop);
  if (!rules.temperatureWithTopP && kept.temperature !== undefined) drop("topP");
  if (kept.temperature !== undefined && kept.temperature > rules.maxTemperature) {
    kept.temperature = rules.maxTemperature;
    adaptations.push({ kind: "sampler-limited", sampler: "temperature", limit: rules.maxTemperature });
  }
  if (kept.stopSequences && kept.stopSequences.length > rules.maxStopSequences) {
    kept.stopSequences = kept.stopSequences.slice(0, rules.maxStopSequences);
    adaptations.push({ kind: "sampler-limited", sampler: "stopSequences", limit: rules.maxStopSequences });
  }
  return { samplers: forTheSdk(kept, provider), adaptations };
}

/** The SDK fits these to each maker's own scale. */
const EFFORTS = { min: "minimal", low: "low", medium: "medium", high: "high", max: "max" } as const;
/** It passes them on as they are to other servers, which agree only on three. */
const COMMON_EFFORTS = { ...EFFORTS, min: "low", max: "high" } as const;

function forTheSdk(samplers: Samplers, provider: ModelIdentity["provider"]): CallSamplers {
  const { reasoningEffort, minP, topA, repetitionPenalty, ...known } = samplers;
  const compatible = provider === "openai-compatible";
  const effort = reasoningEffort && { reasoning: (compatible ? COMMON_EFFORTS : EFFORTS)[reasoningEffort] };
  if (!compatible) return { ...known, ...effort };

  // The SDK's OpenAI-compatible provider sends these only as extra fields of the request.
  const { topK, ...standard } = known;
  const extra = Object.entries({
    top_k: topK,
    min_p: minP,
    top_a: topA,
    repetition_penalty: repetitionPenalty,
  }).filter((field): field is [string, number] => field[1] !== undefined);
  const options = extra.length > 0 && { providerOptions: { openaiCompatible: Object.fromEntries(extra) } };
  return { ...standard, ...effort, ...options };
}
