import { planBudget } from "./budget/plan-budget.ts";
import type { Budget } from "./built-context.ts";
import { type RewrittenHistory, rewriteHistory } from "./history/rewrite-history.ts";
import type { ContextInput, World } from "./input.ts";
import { type MacroEngine, macroEngine } from "./macros/macro-engine.ts";
import { stageFacts } from "./macros/stage-facts.ts";
import { type Stage, setStage } from "./stage.ts";
import { type TurnLore, turnLore } from "./turn-lore.ts";

/** The input, with what several contributors need worked out once. */
export interface Scene extends Stage {
  plan: Omit<Budget, "used">;
  macros: MacroEngine;
  rewritten: RewrittenHistory;
  lore: TurnLore;
  /** By an item's key, the variables that it read as an earlier build left them. */
  carriedOver: Map<string, readonly string[]>;
}

export function setScene(input: ContextInput, world: World): Scene {
  const stage = setStage(input, world);
  const plan = planBudget(stage);
  const macros = macroEngine(stageFacts(stage, plan, world.random));
  const rewritten = rewriteHistory(stage, macros);
  const lore = turnLore(stage, macros, rewritten, plan.available, world);
  // The card's fields run before any prompt, so that every prompt sees the variables that they set.
  for (const name of [
    "description",
    "personality",
    "scenario",
    "mesexamplesraw",
    "chardepthprompt",
  ] as const) {
    macros.field(name);
  }
  return { ...stage, plan, macros, rewritten, lore, carriedOver: new Map() };
}
