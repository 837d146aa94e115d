export interface ModelIdentity {
  provider: "openai-compatible" | "openai" | "anthropic" | "google";
  modelId: string;
  baseUrl?: string | null;
}

export interface Samplers {
  temperature?: number;
  topP?: number;
  topK?: number;
  topA?: number;
  minP?: number;
  frequencyPenalty?: number;
  presencePenalty?: number;
  repetitionPenalty?: number;
  seed?: number;
  /** Absent leaves it to the provider, which is not the same as off. */
  reasoningEffort?: "min" | "low" | "medium" | "high" | "max";
  stopSequences?: string[];
}

/** What a model accepts. Where that is in doubt the rule is strict, since a refusal costs the reply. */
export interface ModelRules {
  /** How the request names its cache breakpoints. Other providers cache by themselves. */
  breakpoints: "anthropic" | "openrouter" | null;
  prefill: boolean;
  rejects: readonly (keyof Samplers)[];
  maxTemperature: number;
  maxStopSequences: number;
  /** `temperature` and `topP` may be set together. */
  temperatureWithTopP: boolean;
}

const ANYTHING: ModelRules = {
  breakpoints: null,
  prefill: true,
  rejects: [],
  maxTemperature: Number.POSITIVE_INFINITY,
  maxStopSequences: Number.POSITIVE_INFINITY,
  temperatureWithTopP: true,
};

const PENALTIES = ["frequencyPenalty", "presencePenalty"] as const;

export function rulesFor({ provider, modelId, baseUrl }: ModelIdentity): ModelRules {
  const id = modelId.toLowerCase();
  if (provider === "anthropic") return { ...claudeRules(id), breakpoints: "anthropic" };
  if (provider === "openai" || /^openai\/(?!gpt-oss)/.test(id)) return openAiRules(id);
  if (provider === "google") {
    const rejects = ["minP", ...PENALTIES] as const;
    return { ...ANYTHING, prefill: false, rejects, maxTemperature: 2, maxStopSequences: 5 };
  }
  if (!/(^|[/.])claude-/.test(id)) return ANYTHING;
  // The id's prefix is OpenRouter's own, so it also tells of OpenRouter behind a proxy.
  const openRouter = id.includes("anthropic/") || /\/\/openrouter\.ai\b/.test(baseUrl ?? "");
  return { ...claudeRules(id), breakpoints: openRouter ? "openrouter" : null };
}

function claudeRules(id: string): ModelRules {
  const [, major, minor = "0"] = /claude-(?:[a-z]+-)?(\d)(?:[.-](\d)(?!\d))?/.exec(id) ?? [];
  const version = major ? Number(`${major}.${minor}`) : Number.POSITIVE_INFINITY;
  const sampling = version >= 4.7 ? (["temperature", "topP", "topK"] as const) : [];
  return {
    ...ANYTHING,
    prefill: version < 4.6,
    rejects: [...sampling, "minP", "seed", ...PENALTIES],
    maxTemperature: 1,
    temperatureWithTopP: version < 4.1,
  };
}

function openAiRules(id: string): ModelRules {
  const reasons = /(^|\/)(o\d|gpt-[5-9](?!.*chat))/.test(id);
  const sampling = reasons ? (["temperature", "topP", "stopSequences", ...PENALTIES] as const) : [];
  const rejects = [...sampling, "topK", "minP"] as const;
  return { ...ANYTHING, prefill: false, rejects, maxTemperature: 2, maxStopSequences: 4 };
}
