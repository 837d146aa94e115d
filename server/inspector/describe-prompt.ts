import {
  type ContextItem,
  type Decision,
  describeDecision,
  layoutOf,
  ZONE_LABELS,
} from "../context/index.ts";
import { describeFiles } from "./describe-files.ts";
import type { PromptAccount } from "./store-prompt.ts";

const LOSSES = new Set<Decision["kind"]>([
  "history-dropped",
  "block-dropped",
  "shortened",
  "images-withheld",
  "overflow",
  "content-instruction-withheld",
  "regex-failed",
  "macro-limit",
  "card-override-refused",
  "marker-off",
  "history-off",
]);

export type PromptView = ReturnType<typeof describePrompt>;

/** A prompt in the words that the inspector and the previews show. */
export function describePrompt(
  items: ContextItem[],
  { budget, decisions, images, lore }: Pick<PromptAccount, "budget" | "decisions" | "images" | "lore">,
) {
  return {
    budget,
    blocks: items.map((item) => ({
      key: item.key,
      tag: item.tag,
      label: item.label ?? layoutOf(item.tag).label,
      zone: item.zone,
      zoneLabel: ZONE_LABELS[item.zone],
      role: item.role,
      text: item.text,
      tokens: item.tokens,
      cacheBoundary: item.cacheBoundary,
      isTrigger: item.trigger !== undefined,
      shortened: item.shortened === true,
      depth: item.depth ?? null,
      media: describeFiles(item, images),
      toolCalls:
        item.toolCalls?.map(({ id, name, input, output }) => ({
          id,
          name,
          input: JSON.stringify(input),
          output,
        })) ?? [],
      sources: item.sources,
    })),
    decisions: decisions.map((decision) => ({
      kind: decision.kind,
      /** Something was left out or cut. */
      loss: LOSSES.has(decision.kind),
      text: describeDecision(decision),
    })),
    lore: {
      verdicts: (lore?.verdicts ?? []).map(({ key, ...verdict }) => ({ ...verdict, fired: key !== null })),
      omitted: lore?.omitted ?? 0,
    },
  };
}
