import type { Draft } from "../item.ts";

/** The order that notes and lore have among a preset's in-chat prompts. */
export const DEFAULT_ORDER = 100;

const ROLES = ["assistant", "user", "system"];

/** At one depth the lower order comes first, then the assistant, the user and the system. Ties stay as they are. */
export function orderInserts(inserts: readonly { item: Draft; order: number }[]): Draft[] {
  return inserts
    .toSorted((a, b) => a.order - b.order || ROLES.indexOf(a.item.role) - ROLES.indexOf(b.item.role))
    .map(({ item }) => item);
}
