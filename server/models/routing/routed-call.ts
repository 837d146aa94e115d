import type { Services } from "../../services.ts";
import { BudgetError } from "../budgets/budget-error.ts";
import { loadStanding, UNLIMITED } from "../budgets/load-standing.ts";
import type { Generation } from "../generate.ts";
import { ModelError } from "../model-error.ts";
import { loadOpenBreakers } from "./breaker.ts";
import type { WarmCaches } from "./expected-cost.ts";
import type { Billing } from "./metered-attempt.ts";
import { type Plan, planRoute } from "./plan-route.ts";
import type { Route, RoutedModel } from "./route.ts";
import { type Attempts, tryModel } from "./try-model.ts";
import type { Need } from "./weigh-swap.ts";

export interface RoutedCall<Result extends Generation>
  extends Attempts<Result>,
    Pick<Billing, "payer" | "purpose"> {
  route: Route;
  need: Need;
  warm?: WarmCaches;
  /** The call before this one in the same reply. */
  earlier?: { model: RoutedModel; plan: Plan };
  /** Work in the background has a queue that tries again later, so it neither waits nor retries here. */
  inBackground?: boolean;
  onPlan?(plan: Plan): void;
}

const RETRIES = 2;
/** The longest `Retry-After` that is sat out while a fallback could answer, and when none could. */
const WAIT_MS = { withFallback: 5000, alone: 60_000 };

/** The one way to a model that is paid for: plan, then reserve, call and settle each attempt until one succeeds. */
export async function routedCall<Result extends Generation>(services: Services, call: RoutedCall<Result>) {
  const { route, need, payer, purpose, earlier, inBackground, warm = new Map() } = call;
  const { requested, cheap, strong, fallbacks } = route;
  const candidates = [requested, cheap, strong, ...fallbacks].filter((model) => model !== null);
  const providerIds = candidates.map(({ providerId }) => providerId);
  const [standing, breakers] = await Promise.all([
    purpose === "test" ? UNLIMITED : loadStanding(services, payer, candidates),
    loadOpenBreakers(services.db, providerIds),
  ]);
  const down = new Set(breakers.flatMap(({ providerId, probeIsDue }) => (probeIsDue ? [] : providerId)));
  const planned = planRoute({ route, need, standing, down, warm, underWay: earlier?.model });
  const plan = { ...planned, saving: earlier ? earlier.plan.saving : planned.saving };
  call.onPlan?.(plan);
  if (plan.blocked) throw plan.blocked;

  const billing = { payer, purpose, requested, saving: plan.saving, warm };
  const canShrink = call.shrink !== undefined;
  const failures: [RoutedModel, ModelError | BudgetError][] = [];
  const models = [...plan.models];
  for (const [index, model] of models.entries()) {
    const isLast = models.slice(index + 1).every(({ providerId }) => down.has(providerId));
    const waitMs = isLast ? WAIT_MS.alone : WAIT_MS.withFallback;
    const patience = inBackground
      ? { retries: 0, waitMs: 0, canShrink }
      : { retries: RETRIES, waitMs, canShrink };
    try {
      const turn = { model, isLast, patience, breakers: index === 0 ? breakers : undefined };
      return { ...(await tryModel(services, billing, turn, call)), model, plan };
    } catch (error) {
      if (!(error instanceof ModelError || (error instanceof BudgetError && error.dependsOnModel)))
        throw error;
      // A dear model's reservation can outgrow what is left before the warning level is reached.
      if (error instanceof BudgetError && error.useCheap && cheap && !models.includes(cheap))
        models.splice(index + 1, 0, cheap);
      failures.push([model, error]);
      call.onFailure?.(model, error, { type: "leave" });
    }
  }
  throw sumUp(failures);
}

/** A message may end in a quotation of the provider. */
const withFullStop = (message: string) => message.replace(/(?<![.!?…])”$/, "”.");

/** The first model's failure leads, since that is the one to mend. */
function sumUp(failures: [RoutedModel, ModelError | BudgetError][]) {
  const [[, first] = [], ...rest] = failures;
  if (!(first instanceof ModelError) || rest.length === 0) return first;
  const others = rest.map(([{ modelId }, { message }]) => `${modelId} could not stand in: ${message}`);
  return new ModelError(
    first.kind,
    [first.message, ...others].map(withFullStop).join(" "),
    first.retryAfterMs,
  );
}
