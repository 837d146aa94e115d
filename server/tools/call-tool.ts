import { z } from "zod";
import type { ToolDefinition } from "../context/index.ts";
import { TroupeError } from "../errors.ts";
import { logFailure } from "../log-failure.ts";
import type { RequestedCall } from "../models/tool-calls.ts";
import { storable } from "../text.ts";
import type { Tool, ToolContext } from "./tool.ts";

const MAX_OUTPUT = 16_000;
const TIME_LIMIT_MS = 30_000;

export function definitionOf({ name, description, input }: Tool): ToolDefinition {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: "input" });
  return { name, description, inputSchema };
}

/** Looks a call up, checks it and runs it. Whatever goes wrong is a result for the model, and not the end of the run. */
export async function callTool(offered: readonly Tool[], call: RequestedCall, context: ToolContext) {
  const tool = offered.find(({ name }) => name === call.name);
  if (!tool) return "There is no such tool here. Answer without it.";
  const input = tool.input.safeParse(call.input);
  if (!input.success) return `The arguments were not accepted.\n${z.prettifyError(input.error)}`;

  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
  try {
    const result = await tool.run(input.data, { ...context, signal });
    return storable((typeof result === "string" ? result : result.text).slice(0, MAX_OUTPUT));
  } catch (error) {
    if (error instanceof TroupeError) return error.message;
    if (signal.aborted) return "The tool was stopped before it finished.";
    logFailure(context.services.log, `The tool ${tool.name}`, error);
    return "The tool failed. Answer without it.";
  }
}
