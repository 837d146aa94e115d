import {
  aboveLastTurns,
  inHistory,
  insertAtDepths,
  isDialogue,
  TURNS_BELOW_SLOT,
} from "./history/positions.ts";
import type { ContextItem } from "./item.ts";

/** Places the tail slot, marks the cache boundary above it, and applies the positional inserts. */
export function placeItems(items: readonly ContextItem[]): {
  contextItems: ContextItem[];
  memoryInjectionItems: ContextItem[];
} {
  const facts = items.filter((item) => item.zone === "tail-slot");
  const inserts = items.filter((item) => item.zone !== "tail-slot" && item.depth !== undefined);
  const body = items.filter((item) => item.zone !== "tail-slot" && item.depth === undefined);

  const slotIndex = aboveLastTurns(body, TURNS_BELOW_SLOT, inHistory);
  const slotDepth = body.slice(slotIndex).filter(isDialogue).length;
  // A depth can bring a fact nearer the end than the slot, but never above it, into the cached prefix.
  const nearer = facts.filter((item) => item.depth !== undefined && item.depth < slotDepth);
  const slot = facts.filter((item) => !nearer.includes(item));

  const placed = insertAtDepths(body.toSpliced(slotIndex, 0, ...slot), inserts);
  // Only a budget too small for any prompt leaves nothing above the slot.
  const boundary = body[slotIndex - 1] ?? placed[0];
  return {
    contextItems: placed.map((item) => (item === boundary ? { ...item, cacheBoundary: true } : item)),
    memoryInjectionItems: nearer.map((item) => ({ ...item, zone: "history" })),
  };
}
