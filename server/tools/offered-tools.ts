import type { Queryable } from "../../db/database.ts";
import { countTokens } from "../context/count-tokens.ts";
import type { ContextItem } from "../context/index.ts";
import { API } from "../conversations/conversation.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { definitionOf } from "./call-tool.ts";
import { loadInventory } from "./inventory.ts";
import type { Listing, Occasion } from "./listing.ts";
import { loadRules, type RuleLayer } from "./policies/load-rules.ts";
import { resolveRules } from "./policies/resolve-rules.ts";
import type { Offer } from "./tool.ts";

/** The most of a model's window that tool definitions may take. */
const SHARE = 0.2;

export type ListedOffer = Offer & Pick<Listing, "block">;

interface Turn extends Omit<Occasion, "settings"> {
  cascade: Cascade;
  personaId?: string;
  contextWindow: number;
  /** The model writes for a person, who may throw the draft away. Nothing may be done on the way. */
  isDraft?: boolean;
  /** A story's guide only talks. */
  isGuide?: boolean;
  /** Told, in a sentence, which tools the window had no room for. */
  onLeftOut?(problem: string): void;
}

/** The tools of one turn. Runs and previews both come through here. */
export async function offeredTools(db: Queryable, turn: Turn): Promise<ListedOffer[]> {
  if (turn.isDraft || turn.isGuide) return [];
  const { cascade, contextWindow } = turn;
  const [inventory, layers] = await Promise.all([
    loadInventory(db, cascade.space?.id ?? null),
    loadRules(db, cascade, turn.personaId),
  ]);
  const { offers, leftOut } = selectTools(
    inventory,
    layers,
    { ...turn, settings: cascade.values },
    contextWindow,
  );
  if (leftOut.length > 0) {
    const labels = leftOut.map(({ label }) => label).join(", ");
    turn.onLeftOut?.(
      `The model's context window is too small for every tool, so these were left out: ${labels}.`,
    );
  }
  return offers;
}

export function selectTools(
  inventory: readonly Listing[],
  layers: readonly RuleLayer[],
  occasion: Occasion,
  contextWindow: number,
) {
  const offers: ListedOffer[] = [];
  const leftOut: Listing[] = [];
  let room = contextWindow * SHARE;
  for (const listing of inventory) {
    const { tool, label, block, fingerprint } = listing;
    const { policy, caller, decider } = resolveRules(listing, layers);
    if (policy.value === "deny" || listing.offered?.(occasion) === false) continue;
    // An API client cannot be shown an approval, and would give up long before staff had answered.
    if (policy.value === "ask" && occasion.conversation.platform === API) continue;
    if (room >= 0) room -= countTokens(JSON.stringify(definitionOf(tool)));
    const rules = { policy: policy.value, caller: caller.value, decider: decider.value };
    if (room < 0) leftOut.push(listing);
    else offers.push({ tool, label, block, fingerprint, ...rules });
  }
  return { offers, leftOut };
}

/** Leaves out the tools whose block did not fit the prompt. */
export const usableTools = (offers: readonly ListedOffer[], items: readonly ContextItem[]) =>
  offers.filter(({ block }) => !block || items.some(({ tag }) => tag === block));

/** The first of them that a smaller window has room for. */
export function toolsWithin(offers: readonly ListedOffer[], contextWindow: number) {
  let room = contextWindow * SHARE;
  return offers.filter(({ tool }) => {
    room -= countTokens(JSON.stringify(definitionOf(tool)));
    return room >= 0;
  });
}
