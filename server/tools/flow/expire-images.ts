import { and, eq, inArray, lt, ne, sql } from "drizzle-orm";
import { conversations, outbox, runs, toolImages } from "../../../db/schema/index.ts";
import { WEB } from "../../conversations/conversation.ts";
import type { Services } from "../../services.ts";

/** A platform keeps its own copy of what was posted. Only a reply in the web chat goes on needing ours. */
export async function expireToolImages({ db }: Services) {
  const over = db
    .select({ id: runs.id })
    .from(runs)
    .innerJoin(conversations, eq(conversations.id, runs.conversationId))
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(
      and(
        lt(runs.endedAt, sql`now() - interval '1 day'`),
        sql`${outbox.state} is distinct from 'waiting'`,
        sql`(${ne(conversations.platform, WEB)} or ${outbox.messageId} is null)`,
      ),
    );
  await db.delete(toolImages).where(inArray(toolImages.runId, over));
}
