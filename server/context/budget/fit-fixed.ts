import { type ContextItem, sumTokens } from "../item.ts";
import { ESSENTIAL, layoutOf } from "../layout.ts";
import type { Measure } from "./measure.ts";
import { shorten } from "./shorten.ts";

/** Once essentials have to be cut, they also give way to a little history and the slot's facts. */
const SHARE_WHEN_CUT = 0.75;
/** Cuts fall on multiples of this, so that a slightly longer trigger leaves a cut persona as it was. */
const CUT_STEP = 128;

const priorityOf = (item: ContextItem) => layoutOf(item.tag).priority;

/**
 * Fits what is not past history. Room goes to the highest priority first, and within a block to the first
 * item. One that is too large is passed over, so it takes no smaller one with it. Essentials are cut before any
 * of them goes, and the trigger never goes. Returns each survivor with what is left of it.
 */
export function fitFixed(
  items: readonly ContextItem[],
  trigger: ContextItem | undefined,
  available: number,
  measure: Measure,
): Map<ContextItem, ContextItem> {
  const kept = new Map(items.map((item) => [item, item]));
  const essentials = items.filter((item) => priorityOf(item) >= ESSENTIAL);
  if (sumTokens(essentials) > available) {
    const cap = fairShare(essentials, Math.floor(available * SHARE_WHEN_CUT));
    for (const item of essentials.filter(({ tokens }) => tokens > cap)) {
      const shorter = shorten(item, cap, measure);
      if (shorter.tokens < item.tokens) kept.set(item, shorter);
    }
  }

  let room = available - ((trigger && kept.get(trigger)?.tokens) ?? 0);
  for (const [item, { tokens }] of [...kept].sort(([a], [b]) => priorityOf(b) - priorityOf(a))) {
    if (item === trigger) continue;
    if (tokens <= room) room -= tokens;
    else kept.delete(item);
  }
  return kept;
}

/** The cap at which small items stay whole and the large ones share the rest equally. */
function fairShare(items: readonly ContextItem[], total: number): number {
  const sizes = items.map((item) => item.tokens).sort((a, b) => a - b);
  let left = total;
  for (const [index, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share > 4 * CUT_STEP ? share - (share % CUT_STEP) : share;
    left -= size;
  }
  return total;
}
