import type { Services } from "../../services.ts";
import type { BudgetError } from "./budget-error.ts";
import type { Payer } from "./payer.ts";

/** Where a payer stands against their limits. It only informs the planner: `reserve` is what holds them. */
export interface Standing {
  /** Set when a hard limit is used up, whatever the model. */
  blocked: BudgetError | null;
  /** The soft limits that have been passed, in words for the inspector. */
  warnings: string[];
  /** One of those asks for the cheap model. */
  preferCheap: boolean;
}

export async function loadStanding(_services: Services, _payer: Payer): Promise<Standing> {
  return { blocked: null, warnings: [], preferCheap: false };
}
