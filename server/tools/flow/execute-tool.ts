import { TroupeError } from "../../errors.ts";
import { logFailure } from "../../log-failure.ts";
import { storable } from "../../text.ts";
import type { Tool, ToolContext, ToolResult } from "../tool.ts";

const MAX_OUTPUT = 16_000;
const TIME_LIMIT_MS = 30_000;

export const failure = (text: string): ToolResult => ({ text, failed: true });

/** Runs a tool within its time and output. A failure is a result. It does not wait for one that ignores its signal. */
export async function executeTool(tool: Tool, input: unknown, context: ToolContext): Promise<ToolResult> {
  const limitMs = tool.timeLimitMs ?? TIME_LIMIT_MS;
  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(limitMs)]);
  const aborted = Promise.withResolvers<never>();
  const giveUp = () => aborted.reject(signal.reason);
  signal.addEventListener("abort", giveUp);
  try {
    signal.throwIfAborted();
    const result = await Promise.race([tool.run(input, { ...context, signal }), aborted.promise]);
    return typeof result === "string" ? { text: bounded(result) } : { ...result, text: bounded(result.text) };
  } catch (error) {
    if (context.signal.aborted) return failure("The tool was stopped before it finished.");
    if (signal.aborted) {
      const doubt = tool.sideEffects ? " It may have had its effect all the same." : "";
      return failure(`The tool was stopped after ${limitMs / 1000} seconds.${doubt}`);
    }
    if (error instanceof TroupeError) return failure(bounded(error.message));
    logFailure(context.services.log, `The tool ${tool.name}`, error);
    return failure("The tool failed. Answer without it.");
  } finally {
    signal.removeEventListener("abort", giveUp);
  }
}

function bounded(text: string) {
  const cut = text.length > MAX_OUTPUT ? "\n[The rest of the result was cut.]" : "";
  // Some providers refuse an empty result.
  return storable(text.slice(0, MAX_OUTPUT) + cut) || "Done.";
}
