import { and, eq, inArray } from "drizzle-orm";
import { runs } from "../../../db/schema/index.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { parseReferences, writeReference } from "./parse-references.ts";

const MESSAGES_BACK = 10;

/**
 * The references that a reply answers, each once: the trigger's, and then those of its author's earlier messages
 * whose reply gave way to this one. What a bot or a persona writes has none.
 */
export async function askedReferences(preparing: Preparing) {
  const { trigger, run } = preparing.setting;
  if (trigger.authorKind !== "person" || !trigger.personId || run.kind === "impersonate") return [];
  const earlier = preparing.history
    .filter(({ personId, position }) => personId === trigger.personId && position < trigger.position)
    .slice(-MESSAGES_BACK)
    .filter(({ content }) => parseReferences(content).length > 0);
  const unanswered = earlier.length > 0 ? await gaveWayTo(preparing, trigger.id) : [];

  const all = [trigger, ...earlier.filter(({ id }) => unanswered.includes(id))].flatMap(({ id, content }) =>
    parseReferences(content).map((reference) => ({
      ...reference,
      name: writeReference(reference),
      messageId: id,
    })),
  );
  return [...Map.groupBy(all, ({ name }) => name).values()].flatMap((same) => same.slice(0, 1));
}

/** A run is withdrawn in the transaction that queues its successor, so the two share a moment. */
async function gaveWayTo(preparing: Preparing, triggerId: string, left = MESSAGES_BACK): Promise<string[]> {
  const { services, setting } = preparing;
  const queuedAt = services.db.select({ at: runs.createdAt }).from(runs).where(eq(runs.triggerId, triggerId));
  const [before] = await services.db
    .select({ id: runs.triggerId })
    .from(runs)
    .where(and(eq(runs.conversationId, setting.conversation.id), inArray(runs.supersededAt, queuedAt)))
    .limit(1);
  return before && left > 0 ? [before.id, ...(await gaveWayTo(preparing, before.id, left - 1))] : [];
}
