import type { Budget } from "../built-context.ts";
import type { Scene } from "../scene.ts";

const DEFAULT_MODEL = { contextWindow: 128_000, maxOutputTokens: 4096 };
const MARGIN = 0.05;
const TOOL_FRAMING = 12;

export function planBudget({ input, tools, countTokens }: Scene): Omit<Budget, "used"> {
  const { contextWindow: window, maxOutputTokens } = input.model ?? DEFAULT_MODEL;
  const reservedForReply = Math.min(maxOutputTokens, Math.floor(window / 2));
  const margin = Math.ceil(window * MARGIN);
  const toolTokens = tools.reduce(
    (sum, { name, description, inputSchema }) =>
      sum + TOOL_FRAMING + countTokens(JSON.stringify({ name, description, inputSchema })),
    0,
  );
  const available = Math.max(0, window - reservedForReply - margin - toolTokens);
  return { window, reservedForReply, margin, tools: toolTokens, available };
}
