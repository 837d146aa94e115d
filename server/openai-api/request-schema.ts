import { z } from "zod";
import { storable } from "../text.ts";

const text = z.string().overwrite(storable);
const between = (least: number, most: number) => z.number().min(least).max(most).nullish();
const tokens = z.int().min(1).nullish();

const partSchema = z.looseObject({
  type: z.string(),
  text: text.optional(),
  refusal: text.optional(),
  // Some clients still send the address alone.
  image_url: z.union([z.string(), z.looseObject({ url: z.string() }).transform(({ url }) => url)]).optional(),
});

const messageSchema = z.looseObject({
  role: z.enum(["system", "developer", "user", "assistant", "tool", "function"]),
  name: text.nullish(),
  content: z.preprocess(
    (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? [])),
    z.array(partSchema, "Give a string, or a list of parts.").max(1000),
  ),
  tool_calls: z.array(z.unknown()).nullish(),
  function_call: z.unknown().optional(),
  audio: z.unknown().optional(),
});

export type SentMessage = z.infer<typeof messageSchema>;

const stopSchema = text.max(500);

/** The parameters that are honoured. The last four are not OpenAI's, but those of servers for open models. */
export const requestSchema = z.object({
  model: z.string("Name a model from GET /v1/models.").max(500),
  messages: z.array(messageSchema, "Give a list of messages.").max(10_000),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
  max_tokens: tokens,
  max_completion_tokens: tokens,
  stop: z.preprocess(
    (stop) => (typeof stop === "string" ? [stop] : (stop ?? [])),
    z.array(stopSchema, "Give a string, or a list of strings.").max(32),
  ),
  temperature: between(0, 2),
  top_p: between(0, 1),
  frequency_penalty: between(-2, 2),
  presence_penalty: between(-2, 2),
  seed: z.int().nullish(),
  reasoning_effort: z.enum(["minimal", "low", "medium", "high", "xhigh", "max"]).nullish(),
  top_k: z.int().min(-1).nullish(),
  top_a: between(0, 1),
  min_p: between(0, 1),
  repetition_penalty: between(0, 3),
});

export type RequestBody = z.infer<typeof requestSchema>;
