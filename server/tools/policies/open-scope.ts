import type { Queryable } from "../../../db/database.ts";
import { findUsablePersona } from "../../personas/usable-persona.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { loadInventory } from "../inventory.ts";
import { loadRules } from "./load-rules.ts";
import type { RuleScope } from "./rule-schema.ts";

/** All that the rules of a scope depend on. It fails for a channel or persona of another space. */
export async function openScope(db: Queryable, scope: RuleScope) {
  const cascade = await loadCascade(db, scope);
  const persona = scope.personaId ? await findUsablePersona(db, scope.spaceId, scope.personaId) : undefined;
  const inventory = await loadInventory(db, scope.spaceId ?? null);
  return { cascade, persona, inventory, layers: await loadRules(db, cascade, persona?.id) };
}
