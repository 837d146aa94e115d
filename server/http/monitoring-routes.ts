import { prometheusContentType } from "prom-client";
import { requireOwner } from "../accounts/actor.ts";
import { sameSecret } from "../accounts/passwords.ts";
import { checkEngine, examine, UP_TO_DATE } from "../doctor/examine.ts";
import { TroupeError } from "../errors.ts";
import { logFailure } from "../log-failure.ts";
import { measureInstallation } from "../monitoring/measure-installation.ts";
import type { RequestContext } from "../trpc/procedures.ts";
import { bearerKeyOf } from "./bearer-key.ts";
import type { Route } from "./route.ts";

/** The metrics key stands for nobody, so every other route takes it for a wrong one. */
function requireScraper({ actor, config }: RequestContext, request: Request) {
  const key = bearerKeyOf(request);
  if (key && config.metricsKey && sameSecret(key, config.metricsKey)) return;
  if (actor) return requireOwner(actor);
  throw new TroupeError(
    "unauthenticated",
    "Metrics need the key that TROUPE_METRICS_KEY is set to, sent as “Authorization: Bearer KEY”.",
  );
}

export const MONITORING_ROUTES: Route[] = [
  {
    method: "GET",
    path: "/api/metrics",
    public: true,
    async handle(context, request) {
      requireScraper(context, request);
      const text = await context.metrics.scrape(() =>
        measureInstallation(context).catch((error) => void logFailure(context.log, "Reading metrics", error)),
      );
      return new Response(text, {
        headers: { "content-type": prometheusContentType, "cache-control": "no-store" },
      });
    },
  },
  {
    method: "GET",
    path: "/api/doctor",
    async handle(caller) {
      if (caller.actor.via !== "operator")
        throw new TroupeError("forbidden", "This is for “troupe doctor”. Run that on Troupe's machine.");
      return Response.json([...(await checkEngine(caller)), UP_TO_DATE, ...(await examine(caller))]);
    },
  },
];
