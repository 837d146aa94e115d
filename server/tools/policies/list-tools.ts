import { and, eq, isNotNull, or } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { toolRules } from "../../../db/schema/index.ts";
import { WEB } from "../../conversations/conversation.ts";
import { loadExpressions } from "../../expressions/load-expressions.ts";
import { findRequested } from "../../models/routing/load-route.ts";
import type { Caller } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import type { Occasion } from "../listing.ts";
import { selectTools } from "../offered-tools.ts";
import { openScope } from "./open-scope.ts";
import { resolveRules } from "./resolve-rules.ts";
import type { Aspect, RuleScope } from "./rule-schema.ts";

/** Every tool of a scope, with its rules, where they come from, and why a reply there would go without it. */
export async function listTools(caller: Caller, scope: RuleScope, signal: AbortSignal) {
  const { db, actor, config } = caller;
  requireScopeAdmin(actor, scope);
  const { cascade, persona, inventory, layers } = await openScope(db, scope);
  const model = await findRequested(caller, cascade, persona ?? undefined);
  const occasion = await typicalOccasion(db, cascade, persona?.id);
  const { leftOut } = selectTools(inventory, layers, occasion, model?.contextWindow ?? Infinity);

  const noTools =
    model?.tools === false && `${model.modelId} is set to use no tools. Change that on the Models page.`;
  const problems = await Promise.all(
    inventory.map(async (listing) => noTools || listing.problem?.(config, signal)),
  );

  return inventory.map((listing, index) => {
    const { tool, label, help, risk, tier, server, fingerprint } = listing;
    const rules = resolveRules(listing, layers);
    const here = layers.at(-1)?.rules.filter((rule) => rule.tool === tool.name) ?? [];
    const mine = here.filter((rule) => actor.isOwner || !rule.byOwner);
    const describe = <A extends Aspect>(aspect: A) => ({
      ...rules[aspect],
      /** The loosest that this person may choose. */
      limit: actor.isOwner ? undefined : rules[aspect].limit,
      setHere: rules[aspect].from === layers.at(-1)?.name && here.some((rule) => rule[aspect]),
      canReset: mine.some((rule) => rule[aspect]),
    });

    // Whether a tool is of use depends on a server.
    const unmet = cascade.space && listing.offered?.(occasion) === false;
    const whyNot = unmet
      ? (listing.needs ?? "It is of no use here.")
      : leftOut.includes(listing)
        ? "The model's context window is too small for this many tools. Deny some above it, or choose a larger model."
        : (problems[index] ?? null);
    return {
      ...{ name: tool.name, label, help, risk, tier, server, fingerprint, whyNot },
      /** For a tool from outside, whose author could hide instructions here. */
      schema: tool.inputSchema && JSON.stringify(tool.inputSchema, null, 2),
      policy: describe("policy"),
      caller: describe("caller"),
      decider: describe("decider"),
    };
  });
}

/** The ids of a space's places and personas that have rules of their own. */
export async function listExceptions({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireScopeAdmin(actor, { spaceId });
  const { channelId, personaId } = toolRules;
  const says = or(isNotNull(toolRules.policy), isNotNull(toolRules.caller), isNotNull(toolRules.decider));
  const rows = await db
    .selectDistinct({ channelId, personaId })
    .from(toolRules)
    .where(and(eq(toolRules.spaceId, spaceId), says));
  return rows.flatMap((row) => row.channelId ?? row.personaId ?? []);
}

async function typicalOccasion(db: Queryable, cascade: Cascade, personaId?: string): Promise<Occasion> {
  const { space, path, values: settings } = cascade;
  const platform = space?.platform ?? WEB;
  const conversation = {
    spaceId: space?.id ?? "",
    platform,
    channelId: path.at(-1)?.id ?? null,
    personId: null,
  };
  const speaker = personaId ?? settings.personaId;
  if (!space || !speaker || !settings.stickers) return { conversation, settings, stickers: [] };
  const { stickers } = await loadExpressions(db, {
    spaceId: space.id,
    platform,
    personaId: speaker,
    asSpeaker: false,
  });
  return { conversation, settings, stickers };
}
