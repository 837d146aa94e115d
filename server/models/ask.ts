import { type ImageData, plainItem, type Samplers } from "../context/index.ts";
import { TroupeError } from "../errors.ts";
import { generate } from "./generate.ts";
import type { ModelTarget } from "./model-target.ts";
import type { Usage } from "./usage.ts";

export interface AskOptions {
  userPrompt: string;
  /** They go with the prompt. A model without vision is only told that they are there. */
  images?: readonly ImageData[];
  systemPrompt?: string;
  /** Earlier messages, oldest first. An earlier answer stands for both its `input` and its reply. */
  messageContext?: readonly ContextMessage[];
  settings: { model: ModelTarget; samplers?: Samplers };
  /** The story level, copied to the answer. */
  level?: number;
  /** What the call is for, such as "summary", copied to the answer. */
  traceType?: string;
  signal?: AbortSignal;
}

export interface ContextMessage {
  role: "system" | "user" | "assistant";
  content: string;
  input?: string;
}

export interface Answer {
  created: Date;
  role: "assistant";
  /** Without the model's reasoning. Empty if the model wrote nothing. */
  content: string;
  /** The prompt that it answers. */
  input: string;
  level?: number;
  traceType?: string;
  usage: Usage;
}

/**
 * The plain way to call a model: no persona, no history and no macros, only what is given.
 * Throws a `ModelError`, or the signal's reason if it is aborted.
 */
export async function ask(options: AskOptions): Promise<Answer> {
  const { userPrompt, systemPrompt = "", messageContext = [], settings, level, traceType, signal } = options;
  if (!userPrompt.trim())
    throw new TroupeError("invalid", "The prompt is empty. Write something for the model to answer.");

  const earlier = messageContext.flatMap(({ role, content, input }, index) => {
    const inputIsMissing = input && messageContext[index - 1]?.role !== "user";
    return [...(inputIsMissing ? [plainItem("user", input)] : []), plainItem(role, content)];
  });
  const images = new Map(options.images?.map((image, index) => [String(index + 1), image]));
  const media = [...images].map(([id, { mediaType, data }]) => ({
    id,
    name: id,
    mediaType,
    bytes: data.length,
  }));
  const { outcome, text, usage } = await generate({
    target: settings.model,
    items: [plainItem("system", systemPrompt), ...earlier, plainItem("user", userPrompt, media)],
    images,
    samplers: settings.samplers,
    stream: false,
    signal,
  });
  if (outcome === "aborted") throw signal?.reason;
  return {
    created: new Date(),
    role: "assistant",
    content: text,
    input: userPrompt,
    ...(level !== undefined && { level }),
    ...(traceType !== undefined && { traceType }),
    usage,
  };
}
