import { writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Job, Order, Report } from "./engine-messages.ts";
import { llamaGraph } from "./llama-graph.ts";

type Tensor = { dims: [batch: number, tokens: number] };
type Tokenizer = { apply_chat_template(messages: Job["messages"], options: object): { input_ids: Tensor } };
type Model = { config: { max_position_embeddings: number }; generate(options: object): Promise<Tensor> };
type Loader<Loaded> = { from_pretrained(folder: string, options?: object): Promise<Loaded> };

/** The little that is used of an optional dependency, which may be absent when types are checked. */
interface Transformers {
  env: { allowRemoteModels: boolean };
  AutoTokenizer: Loader<Tokenizer>;
  AutoModelForCausalLM: Loader<Model>;
  TextStreamer: new (tokenizer: Tokenizer, options: object) => object;
  InterruptableStoppingCriteria: new () => { interrupt(): void; reset(): void };
}

const RUNTIME: string = "@huggingface/transformers";

const [folder] = process.argv.slice(2);
if (!folder || !process.send) throw new Error("The trial model runs only as a child of Troupe.");
const report = (message: Report) => void process.send?.(message);
const failAt = (stage: "runtime" | "load" | "write") => (error: Error) =>
  report({ type: "failed", stage, message: error.message });

// Ctrl+C reaches this process too, but it is for Troupe to end it, once its runs are handed back.
process.on("SIGINT", () => {});
process.on("disconnect", () => process.exit());

async function serve(runtime: Transformers, folder: string) {
  runtime.env.allowRemoteModels = false;
  await writeFile(join(folder, "model.onnx"), await llamaGraph(folder));
  const tokenizer = await runtime.AutoTokenizer.from_pretrained(folder);
  const model = await runtime.AutoModelForCausalLM.from_pretrained(folder, {
    subfolder: "",
    dtype: "fp32",
    // One core is left for the dashboard and the bots.
    session_options: { intraOpNumThreads: Math.max(1, Math.min(4, availableParallelism() - 1)) },
  });
  const stopper = new runtime.InterruptableStoppingCriteria();

  async function write({ messages, maxTokens, temperature }: Job) {
    stopper.reset();
    const prompt = tokenizer.apply_chat_template(messages, {
      add_generation_prompt: true,
      return_dict: true,
    });
    const [, inputTokens] = prompt.input_ids.dims;
    if (inputTokens + maxTokens > model.config.max_position_embeddings) return report({ type: "too_long" });
    const whole = await model.generate({
      ...prompt,
      max_new_tokens: maxTokens,
      ...(temperature > 0 && { do_sample: true, temperature }),
      // Without it, a model this small goes round in circles.
      repetition_penalty: 1.1,
      stopping_criteria: stopper,
      streamer: new runtime.TextStreamer(tokenizer, {
        skip_prompt: true,
        skip_special_tokens: true,
        callback_function: (text: string) => report({ type: "text", text }),
      }),
    });
    const outputTokens = whole.dims[1] - inputTokens;
    report({ type: "done", outcome: { inputTokens, outputTokens, memory: process.memoryUsage.rss() } });
  }

  process.on("message", (order: Order) => {
    if (order.type === "stop") stopper.interrupt();
    else write(order.job).catch(failAt("write"));
  });
  report({ type: "ready" });
}

import(RUNTIME).then((runtime) => serve(runtime, folder).catch(failAt("load")), failAt("runtime"));
