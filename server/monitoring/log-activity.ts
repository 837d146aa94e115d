import type { Logger } from "pino";
import type { Activity } from "./activity.ts";

const DELIVERIES = {
  delivered: "A message was delivered",
  retrying: "A delivery failed, and will be tried again",
  failed: "A delivery failed",
};

const BOTS = {
  connected: "A bot connected",
  interrupted: "A bot lost its connection",
  resumed: "A bot resumed its connection",
};

/** Ids and numbers only. The reasons can quote people, and are in the dashboard under those ids. */
export function logActivity(activity: Activity, log: Logger) {
  activity.on("run", ({ id, spaceId, conversationId, personaId, state, attempt, createdAt, endedAt }) => {
    const ms = Number(endedAt) - Number(createdAt);
    const fields = { runId: id, spaceId, conversationId, personaId, outcome: state, attempt, ms };
    log.info({ event: "run.ended", ...fields }, "A run ended");
  });
  activity.on("call", ({ id, runId, modelId, purpose, state, errorKind, durationMs, usage }) => {
    const { inputTokens, outputTokens } = usage;
    const fields = { callId: id, runId, modelId, purpose, ms: durationMs };
    if (state === "failed") log.info({ event: "call.failed", ...fields, errorKind }, "A model call failed");
    else log.debug({ event: "call.ended", ...fields, inputTokens, outputTokens }, "A model call ended");
  });
  activity.on("delivery", ({ id, outcome, runId, conversationId, platform, attempt }) => {
    const fields = { event: `delivery.${outcome}`, outboxId: id, runId, conversationId, platform, attempt };
    log[outcome === "delivered" ? "debug" : "info"](fields, DELIVERIES[outcome]);
  });
  activity.on("bot", ({ platform, change }) => log.info({ event: `bot.${change}`, platform }, BOTS[change]));
}
