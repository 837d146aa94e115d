import { Counter, Histogram, type Registry } from "prom-client";
import type { Activity } from "./activity.ts";

const NANOS_A_DOLLAR = 1e9;
const SECONDS = [0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 320];

/** What this process has done since it started. Every label has a fixed set of values, and none is a name. */
export function countActivity(activity: Activity, registry: Registry) {
  const registers = [registry];
  const counter = <Label extends string>(name: string, help: string, ...labelNames: Label[]) =>
    new Counter({ name: `troupe_${name}_total`, help, labelNames, registers });
  const histogram = <Label extends string>(name: string, help: string, ...labelNames: Label[]) =>
    new Histogram({ name: `troupe_${name}_seconds`, help, labelNames, buckets: SECONDS, registers });

  const runs = counter("runs", "Runs that ended.", "outcome");
  const waits = histogram("run_wait", "From a run's admission to its start, for those that started once.");
  const durations = histogram("run_duration", "From a run's admission to its end.", "outcome");
  // A series that first appears at 1 shows no rise.
  for (const outcome of ["done", "failed", "cancelled"]) runs.inc({ outcome }, 0);
  activity.on("run", ({ state: outcome, attempt, createdAt, startedAt, endedAt }) => {
    const since = (moment: Date | null) => Math.max(0, Number(moment) - Number(createdAt)) / 1000;
    runs.inc({ outcome });
    durations.observe({ outcome }, since(endedAt));
    if (attempt === 1) waits.observe(since(startedAt));
  });

  const calls = counter("model_calls", "Requests to a model that ended.", "purpose", "outcome");
  const errors = counter("model_errors", "Failed requests to a model.", "kind");
  const tokens = counter("model_tokens", "Tokens used. Input includes the cached ones.", "purpose", "kind");
  const costs = counter("model_cost_dollars", "What calls to models with a price cost.", "purpose", "payer");
  const firstTokens = histogram("model_first_token", "From a request to its first token.", "purpose");
  const callDurations = histogram("model_call_duration", "From a request to its end.", "purpose");
  activity.on("call", ({ purpose, state, errorKind, usage, cost, ownKey, firstTokenMs, durationMs }) => {
    calls.inc({ purpose, outcome: state });
    if (errorKind) errors.inc({ kind: errorKind });
    const used = {
      input: usage.inputTokens,
      output: usage.outputTokens,
      cache_read: usage.cacheReadTokens,
      cache_write: usage.cacheWriteTokens,
    };
    // A counter throws at a negative number, and these come from a provider.
    for (const [kind, count] of Object.entries(used)) if (count > 0) tokens.inc({ purpose, kind }, count);
    if (cost && cost > 0) costs.inc({ purpose, payer: ownKey ? "server" : "owner" }, cost / NANOS_A_DOLLAR);
    if (typeof firstTokenMs === "number") firstTokens.observe({ purpose }, firstTokenMs / 1000);
    if (typeof durationMs === "number") callDurations.observe({ purpose }, durationMs / 1000);
  });

  const deliveries = counter("deliveries", "Attempts to deliver a message.", "platform", "outcome");
  activity.on("delivery", ({ platform, outcome }) => deliveries.inc({ platform, outcome }));

  const changes = counter(
    "bot_connection_changes",
    "What happened to a bot's connection.",
    "platform",
    "change",
  );
  activity.on("bot", ({ platform, change }) => changes.inc({ platform, change }));
}
