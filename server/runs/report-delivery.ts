import type { EndedDelivery } from "../monitoring/activity.ts";
import type { Services } from "../services.ts";
import type { Due } from "./due-entry.ts";

export function reportDelivery(
  { activity }: Services,
  { entry, conversation }: Due,
  outcome: EndedDelivery["outcome"],
) {
  // An empty notice posts nothing.
  if (outcome === "delivered" && entry.personaId === null && !entry.content) return;
  const { id, runId, conversationId, attempts } = entry;
  activity.emit("delivery", {
    id,
    runId,
    conversationId,
    platform: conversation.platform,
    outcome,
    attempt: attempts + 1,
  });
}
