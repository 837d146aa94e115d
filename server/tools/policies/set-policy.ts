import { eq } from "drizzle-orm";
import { toolRules } from "../../../db/schema/index.ts";
import type { Actor } from "../../accounts/actor.ts";
import { requireFreshSignIn } from "../../accounts/fresh-sign-in.ts";
import { record } from "../../audit/record.ts";
import { found, TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";
import { placeName } from "../../spaces/channel-path.ts";
import type { Listing } from "../listing.ts";
import { loadRules } from "./load-rules.ts";
import { openScope } from "./open-scope.ts";
import { resolveRules, type Verdict } from "./resolve-rules.ts";
import { ASPECT_NAMES, ASPECTS, CHOICE_NAMES, type SetPolicyInput, strictness } from "./rule-schema.ts";

export async function setPolicy({ db, actor }: Caller, input: SetPolicyInput) {
  const { scope, tool } = input;
  requireScopeAdmin(actor, scope);
  const { cascade, persona, inventory, layers } = await openScope(db, scope);
  const listing = found(
    inventory.filter((one) => one.tool.name === tool),
    "tool",
  );
  if (input.fingerprint && input.fingerprint !== listing.fingerprint) {
    throw new TroupeError(
      "conflict",
      "This tool has just changed. Reload the page and read what it does now.",
    );
  }
  const before = resolveRules(listing, layers);
  checkRights(actor, listing, before, input);

  const touched = ASPECTS.filter((aspect) => input[aspect] !== undefined);
  if (touched.length === 0) return;
  const { policy, caller, decider } = input;
  const set = { policy, caller, decider, ...(policy && { fingerprint: listing.fingerprint ?? null }) };
  const { spaceId, channelId, personaId, byOwner } = toolRules;

  await db.transaction(async (tx) => {
    await tx
      .insert(toolRules)
      .values({ ...scope, tool, byOwner: actor.isOwner, ...set })
      .onConflictDoUpdate({ target: [spaceId, channelId, personaId, toolRules.tool, byOwner], set });
    // The owner's word replaces what an admin had set in the same place.
    const admins = layers.at(-1)?.rules.find((rule) => rule.tool === tool && !rule.byOwner);
    if (actor.isOwner && admins) {
      const cleared = Object.fromEntries(touched.map((aspect) => [aspect, null]));
      await tx.update(toolRules).set(cleared).where(eq(toolRules.id, admins.id));
    }

    const after = resolveRules(listing, await loadRules(tx, cascade, persona?.id));
    const place = cascade.path.at(-1);
    const where = persona ? ` for ${persona.name}` : place ? ` in ${placeName(place)}` : "";
    const worded = ({ value, from }: Verdict) =>
      CHOICE_NAMES[value] + (from === layers.at(-1)?.name ? "" : " (inherited)");
    await record(tx, actor, {
      action: "tools",
      spaceId: scope.spaceId,
      summary: `changed the rules of the tool “${listing.label}”${where}`,
      changes: touched.map((aspect) => ({
        label: ASPECT_NAMES[aspect],
        from: worded(before[aspect]),
        to: worded(after[aspect]),
      })),
    });
  });
}

function checkRights(
  actor: Actor,
  listing: Listing,
  now: ReturnType<typeof resolveRules>,
  input: SetPolicyInput,
) {
  for (const aspect of ASPECTS) {
    const wanted = input[aspect];
    const { limit } = now[aspect];
    if (wanted === undefined) continue;
    if (actor.isOwner) {
      // Shutting a tool off must never wait for a password.
      if (listing.reserved === "guarded" && wanted !== "deny" && wanted !== "owner")
        requireFreshSignIn(actor);
    } else if (wanted && limit && strictness(aspect, wanted) < strictness(aspect, limit)) {
      throw new TroupeError(
        "forbidden",
        `The owner of this installation keeps this at “${CHOICE_NAMES[limit]}”. You can only make it stricter.`,
      );
    }
  }
}
