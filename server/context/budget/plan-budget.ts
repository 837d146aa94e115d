import type { Budget } from "../built-context.ts";
import type { Stage } from "../stage.ts";

const DEFAULT_MODEL = { contextWindow: 128_000, maxOutputTokens: 4096 };
const MARGIN = 0.05;
const TOOL_FRAMING = 12;

/** The model's limits, and what they come to once a preset has lowered them. It cannot raise them. */
export function modelLimits({ input, preset }: Stage) {
  const model = input.model ?? DEFAULT_MODEL;
  const { maxReply, maxContext, limitContext } = preset?.samplers ?? {};
  const lowered = (limit: number, asked?: number | null) =>
    asked && asked >= 1 ? Math.min(limit, Math.floor(asked)) : limit;
  return {
    model,
    window: lowered(model.contextWindow, limitContext ? maxContext : null),
    reply: lowered(model.maxOutputTokens, maxReply),
  };
}

export function planBudget(stage: Stage): Omit<Budget, "used"> {
  const { tools, countTokens } = stage;
  const { window, reply } = modelLimits(stage);
  const reservedForReply = Math.min(reply, Math.floor(window / 2));
  const margin = Math.ceil(window * MARGIN);
  const toolTokens = tools.reduce(
    (sum, { name, description, inputSchema }) =>
      sum + TOOL_FRAMING + countTokens(JSON.stringify({ name, description, inputSchema })),
    0,
  );
  const available = Math.max(0, window - reservedForReply - margin - toolTokens);
  return { window, reservedForReply, margin, tools: toolTokens, available };
}
