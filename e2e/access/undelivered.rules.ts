import { eq, sql } from "drizzle-orm";
import { outbox, runs } from "../../db/schema/index.ts";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, runId, chatId }) => {
  const [{ conversationId: general }] = await t.db.select().from(runs).where(eq(runs.id, runId));
  // With no words, a retry posts nothing that another rule could come upon.
  const givenUp =
    (conversationId: string, dismissed = false) =>
    async () => {
      const [{ id }] = await t.db
        .insert(outbox)
        .values({
          conversationId,
          content: "",
          progress: { parts: [], sends: 0 },
          state: "failed",
          problem: "The thread is locked.",
          undeliveredAt: sql`now()`,
          dismissedAt: dismissed ? sql`now()` : null,
        })
        .returning();
      return { id };
    };
  return {
    "runs.undelivered": ["self", {}],
    "runs.countUndelivered": ["self"],
    "runs.retryDelivery": ["moderator", givenUp(general)],
    "runs.retryDelivery, in a private chat": ["owner", givenUp(chatId)],
    "runs.dismissDelivery": ["moderator", givenUp(general)],
    "runs.dismissDelivery, in a private chat": ["owner", givenUp(chatId)],
    "runs.restoreDelivery": ["moderator", givenUp(general, true)],
  };
};
