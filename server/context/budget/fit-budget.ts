import type { Decision } from "../decisions.ts";
import { type ContextItem, sumTokens } from "../item.ts";
import { fitFixed } from "./fit-fixed.ts";
import { batchSize, fitHistory } from "./fit-history.ts";
import type { Measure } from "./measure.ts";

const PINNED_SHARE = 0.25;

/** The fixed blocks, the trigger and pinned messages come first, and past history gets the room that they leave. */
export function fitBudget(
  items: readonly ContextItem[],
  triggerKey: string | undefined,
  available: number,
  measure: Measure,
  pinnedKeys: readonly string[] = [],
): { items: ContextItem[]; decisions: Decision[] } {
  const trigger = items.find((item) => item.key === triggerKey);
  let roomForPins = available * PINNED_SHARE;
  const pins = items.toReversed().filter(({ key, tokens }) => {
    if (!pinnedKeys.includes(key) || tokens > roomForPins) return false;
    roomForPins -= tokens;
    return true;
  });
  const past = items
    .slice(0, trigger && items.indexOf(trigger))
    .filter((item) => item.zone === "history" && item.depth === undefined && !pins.includes(item));
  const isPast = new Set(past);

  const kept = fitFixed(
    items.filter((item) => !isPast.has(item)),
    trigger,
    available,
    measure,
  );
  const fixed = [...kept.values()];
  const room = available - sumTokens(fixed);
  const steady = fixed.filter((item) => item.zone === "system" || item.zone === "above-history");
  for (const item of fitHistory(past, room, batchSize(available - sumTokens(steady)))) kept.set(item, item);

  const dropped = items.filter((item) => !kept.has(item));
  return {
    items: items.flatMap((item) => kept.get(item) ?? []),
    decisions: [
      ...historyDecisions(dropped.filter((item) => isPast.has(item))),
      ...dropped
        .filter((item) => !isPast.has(item))
        .map(
          ({ tag, label, key, tokens }): Decision => ({
            kind: "block-dropped",
            tag,
            ...(label && { label }),
            key,
            tokens,
          }),
        ),
      ...[...kept]
        .filter(([whole, left]) => whole !== left)
        .map(
          ([{ tag, key, tokens }, left]): Decision => ({
            kind: "shortened",
            tag,
            key,
            from: tokens,
            to: left.tokens,
          }),
        ),
      ...(room < 0 ? [{ kind: "overflow", tokens: -room } as const] : []),
    ],
  };
}

function historyDecisions(dropped: readonly ContextItem[]): Decision[] {
  const samples = dropped.filter((item) => item.tag === "DIALOGUE_SAMPLE");
  const messages = dropped.filter((item) => item.tag === "DIALOGUE_MESSAGE").length;
  const decisions: Decision[] = [];
  if (samples.length > 0) {
    decisions.push({
      kind: "block-dropped",
      tag: "DIALOGUE_SAMPLE",
      key: "sample",
      tokens: sumTokens(samples),
    });
  }
  if (messages > 0) {
    decisions.push({ kind: "history-dropped", messages, tokens: sumTokens(dropped) - sumTokens(samples) });
  }
  return decisions;
}
