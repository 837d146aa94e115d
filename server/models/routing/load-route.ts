import type { personas } from "../../../db/schema/index.ts";
import { TroupeError } from "../../errors.ts";
import { describeSilence } from "../../runs/silence-reasons.ts";
import type { Services } from "../../services.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { loadModelTarget } from "../catalogue/load-catalogue.ts";
import type { Route } from "./route.ts";

/** The route for a persona's replies in a place, or with no persona, for a direct question there. */
export async function loadRoute(
  services: Services,
  cascade: Cascade,
  _persona?: typeof personas.$inferSelect,
): Promise<Route> {
  const { modelId } = cascade.values;
  if (!modelId) throw new TroupeError("unavailable", describeSilence("no_model"));
  const requested = await loadModelTarget(services, modelId);
  return { mode: "suggest", requested, cheap: null, strong: null, fallbacks: [] };
}

/** The route for work in the background. Fact checks go with summaries. */
export const loadBackgroundRoute = (services: Services, cascade: Cascade, _work: "summary" | "label") =>
  loadRoute(services, cascade);
