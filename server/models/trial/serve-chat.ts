import { z } from "zod";
import type { Job } from "./engine-messages.ts";
import { TRIAL } from "./trial-model.ts";
import type { TrialRuntime } from "./trial-runtime.ts";
import { watchForStops } from "./watch-for-stops.ts";

const requestSchema = z.object({
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.union([z.string(), z.array(z.object({ text: z.string().default("") }))]).nullish(),
    }),
  ),
  max_tokens: z.int().default(TRIAL.maxOutputTokens),
  temperature: z.number().default(0.4),
  stop: z.array(z.string()).default([]),
  stream: z.boolean().default(false),
});

function toMessage({
  role,
  content,
}: z.infer<typeof requestSchema>["messages"][number]): Job["messages"][number] {
  const text = typeof content === "string" ? content : (content ?? []).map((part) => part.text).join("\n");
  // The tokenizer would take a typed <|im_start|> for the start of a turn.
  return { role: role === "tool" ? "user" : role, content: text.replaceAll("<|", "< |") };
}

/** Answers a request of OpenAI's chat API, so that the trial model is called and inspected as any other is. */
export async function serveChat(
  runtime: Pick<TrialRuntime, "write">,
  body: string,
  signal?: AbortSignal | null,
) {
  const {
    messages,
    max_tokens: maxTokens,
    temperature,
    stop,
    stream,
  } = requestSchema.parse(JSON.parse(body));
  const job = { messages: messages.map(toMessage), maxTokens, temperature };
  const halt = new AbortController();

  async function complete(onText: (text: string) => void) {
    signal?.throwIfAborted();
    const stops = watchForStops(stop, onText, () => halt.abort());
    const abandoned = Promise.withResolvers<never>();
    const abandon = () => {
      halt.abort();
      abandoned.reject(signal?.reason);
    };
    signal?.addEventListener("abort", abandon);
    const { inputTokens, outputTokens } = await Promise.race([
      runtime.write(job, stops.push, halt.signal),
      abandoned.promise,
    ]).finally(() => signal?.removeEventListener("abort", abandon));
    stops.end();
    return {
      finish_reason: outputTokens >= maxTokens && !halt.signal.aborted ? "length" : "stop",
      usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens },
    };
  }

  if (!stream) {
    let content = "";
    const { finish_reason, usage } = await complete((text) => {
      content += text;
    });
    return Response.json({ choices: [{ message: { role: "assistant", content }, finish_reason }], usage });
  }

  const events = new ReadableStream<string>({
    start(out) {
      const send = (event: object) => out.enqueue(`data: ${JSON.stringify(event)}\n\n`);
      complete((content) => halt.signal.aborted || send({ choices: [{ delta: { content } }] }))
        .then(({ finish_reason, usage }) => {
          send({ choices: [{ delta: {}, finish_reason }], usage });
          out.close();
        })
        .catch((error) => out.error(error));
    },
    cancel: () => halt.abort(),
  });
  const headers = { "content-type": "text/event-stream" };
  return new Response(events.pipeThrough(new TextEncoderStream()), { headers });
}
