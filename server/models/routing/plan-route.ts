import type { BudgetError } from "../budgets/budget-error.ts";
import type { Standing } from "../budgets/load-standing.ts";
import type { WarmCaches } from "./expected-cost.ts";
import type { Route, RoutedModel } from "./route.ts";
import { lackOf, type Need, type Swap, weighSwap } from "./weigh-swap.ts";

export interface Situation {
  route: Route;
  need: Need;
  standing: Pick<Standing, "blocked" | "warnings" | "preferCheap">;
  /** The ids of the providers whose breaker lets nothing through now. */
  down: ReadonlySet<string>;
  warm: WarmCaches;
  /** The model that has begun this reply. */
  underWay?: RoutedModel;
}

export interface Plan {
  /** In the order in which they are tried. Empty if the call is blocked. */
  models: RoutedModel[];
  blocked?: BudgetError;
  /** The cheap model, where it was chosen, or in suggest mode would have been. */
  saving?: { on: RoutedModel; applied: boolean };
  reasons: string[];
}

/** Decides which model makes a call, which stand behind it, and why. It reads nothing and has no clock. */
export function planRoute(situation: Situation): Plan {
  const { route, standing, down } = situation;
  const { blocked, warnings } = standing;
  if (blocked) return { models: [], blocked, reasons: [`Blocked. ${blocked.message}`] };

  const isDown = ({ providerId }: RoutedModel) => down.has(providerId);
  const { first, saving, reasons } = chooseFirst(situation, isDown);
  const able = (model: RoutedModel) => !lackOf(model, route, situation.need);
  // Any reply is better than none, so a fallback that lacks something is still tried, after the others.
  const behind = [route.requested, ...route.fallbacks].toSorted((a, b) => Number(able(b)) - Number(able(a)));
  const all = [...new Map([first, ...behind].map((model) => [model.id, model])).values()];
  const up = all.filter((model) => !isDown(model));
  const outage = isDown(first)
    ? [
        `${first.providerName} is down, ${up[0] ? `so ${up[0].modelId} stands in` : "and no other model is left"}.`,
      ]
    : [];
  return { models: [...up, ...all.filter(isDown)], saving, reasons: [...warnings, ...reasons, ...outage] };
}

function chooseFirst(
  { route, need, standing, warm, underWay }: Situation,
  isDown: (model: RoutedModel) => boolean,
): { first: RoutedModel } & Pick<Plan, "saving" | "reasons"> {
  const { mode, requested, cheap } = route;
  // One reply keeps one voice, and its tool calls stay with the model that made them.
  if (underWay) return { first: underWay, reasons: [] };
  if (standing.preferCheap && cheap && !isDown(cheap)) {
    const reasons = [`The soft limit moves replies to the cheap model, ${cheap.modelId}.`];
    return { first: cheap, saving: { on: cheap, applied: true }, reasons };
  }
  const kept = `Kept ${requested.modelId}.`;
  if (mode === "off") return { first: requested, reasons: [`Smart routing is off. ${kept}`] };

  // Past a soft limit is no time for a dearer model.
  const thrifty = standing.preferCheap ? { ...route, strong: null } : route;
  const { swap, reasons } = weighSwap(thrifty, need, warm, isDown);
  if (!swap) return { first: requested, reasons: [...reasons, kept] };
  const applied = mode === "enforce";
  const verdict = applied
    ? `Swapped ${requested.modelId} for ${swap.to.modelId}.`
    : `${kept} Routing only suggests here, and would have used ${swap.to.modelId}.`;
  return {
    first: applied ? swap.to : requested,
    saving: savingOf(swap, applied),
    reasons: [...reasons, verdict],
  };
}

const savingOf = ({ to, cause }: Swap, applied: boolean) =>
  cause === "simple" ? { on: to, applied } : undefined;
