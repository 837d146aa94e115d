import type { Adaptation } from "./adaptations.ts";
import type { ModelIdentity, ModelRules, Samplers } from "./model-rules.ts";

/** Call settings of the AI SDK. */
export interface CallSamplers extends Omit<Samplers, "minP"> {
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
  return { samplers: provider === "openai-compatible" ? withWireNames(kept) : kept, adaptations };
}

/** The SDK's OpenAI-compatible provider sends these two only as extra fields of the request. */
function withWireNames({ topK, minP, ...standard }: Samplers): CallSamplers {
  if (topK === undefined && minP === undefined) return standard;
  const extra = { ...(topK !== undefined && { top_k: topK }), ...(minP !== undefined && { min_p: minP }) };
  return { ...standard, providerOptions: { openaiCompatible: extra } };
}
