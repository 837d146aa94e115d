import type { Queryable } from "../../db/database.ts";
import type { ContextItem } from "../context/index.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { loadInventory } from "./inventory.ts";
import type { Listing, Occasion } from "./listing.ts";
import type { Offer } from "./tool.ts";

export type ListedOffer = Offer & Pick<Listing, "block">;

interface Turn extends Omit<Occasion, "settings"> {
  cascade: Cascade;
  personaId?: string;
  contextWindow: number;
}

/** The tools of one turn. Runs and previews both come through here. */
export async function offeredTools(db: Queryable, turn: Turn): Promise<ListedOffer[]> {
  const occasion = { ...turn, settings: turn.cascade.values };
  const inventory = await loadInventory(db, turn.cascade.space?.id ?? null);
  return inventory.flatMap(({ tool, label, policy, block, offered }) =>
    policy !== "deny" && (offered?.(occasion) ?? true)
      ? [{ tool, label, policy, block, caller: "member", decider: "moderator" } as const]
      : [],
  );
}

/** Leaves out the tools whose block did not fit the prompt. */
export const usableTools = (offers: readonly ListedOffer[], items: readonly ContextItem[]) =>
  offers.filter(({ block }) => !block || items.some(({ tag }) => tag === block));
