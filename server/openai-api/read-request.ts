import { z } from "zod";
import type { ClientRequest } from "../../db/schema/index.ts";
import { ApiError } from "./api-error.ts";
import { readMessages } from "./read-messages.ts";
import { refuseParameters } from "./refuse-parameters.ts";
import { type RequestBody, requestSchema } from "./request-schema.ts";

export type CompletionRequest = ReturnType<typeof readRequest>;

/** The border at which OpenAI's request becomes ours. It throws for the first thing that cannot be done, by name. */
export function readRequest(json: unknown) {
  if (!(json instanceof Object) || Array.isArray(json))
    throw new ApiError(400, "The request must be a JSON object.");
  refuseParameters(json);
  const { data: body, error } = requestSchema.safeParse(json);
  if (!body) {
    const { path = [], message = "" } = error.issues[0] ?? {};
    const param = z.core.toDotPath(path);
    throw new ApiError(400, `${param}: ${message}`, { code: "invalid_value", param });
  }
  return {
    model: body.model,
    stream: body.stream ?? false,
    includeUsage: body.stream_options?.include_usage ?? false,
    maxOutputTokens: body.max_completion_tokens ?? body.max_tokens ?? undefined,
    samplers: samplersOf(body),
    ...readMessages(body.messages),
  };
}

const EFFORTS = {
  minimal: "min",
  low: "low",
  medium: "medium",
  high: "high",
  xhigh: "max",
  max: "max",
} as const;

/** A value that means "off" is what clients send when nobody chose one, so it leaves the setting to the preset. */
function samplersOf(body: RequestBody): ClientRequest["samplers"] {
  const unless = (value: number | null | undefined, ...off: number[]) =>
    value === null || value === undefined || off.includes(value) ? undefined : value;
  const stops = body.stop.filter(Boolean);
  return {
    temperature: unless(body.temperature),
    topP: unless(body.top_p, 1),
    topK: unless(body.top_k, 0, -1),
    topA: unless(body.top_a, 0),
    minP: unless(body.min_p, 0),
    frequencyPenalty: unless(body.frequency_penalty, 0),
    presencePenalty: unless(body.presence_penalty, 0),
    repetitionPenalty: unless(body.repetition_penalty, 0, 1),
    seed: unless(body.seed, -1),
    reasoningEffort: body.reasoning_effort ? EFFORTS[body.reasoning_effort] : undefined,
    stopSequences: stops.length > 0 ? stops : undefined,
  };
}
