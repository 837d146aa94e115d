import { and, desc, eq, isNotNull, ne } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { outbox, runs } from "../../../db/schema/index.ts";
import type { Message } from "../../conversations/conversation.ts";
import { sourcesOf } from "../../conversations/source-columns.ts";
import type { RunSetting } from "../load-run-setting.ts";
import type { OutboxEntry } from "../outbox.ts";
import { isPaced } from "./pace-of.ts";

export const unsentOf = ({ content, shown, paced }: OutboxEntry) =>
  (shown ?? content).slice(paced?.parts[paced.sent - 1]?.end ?? 0).trim();

/** What the persona was about to say when this run's person wrote again. */
export async function loadUnsent(db: Queryable, setting: RunSetting, history: Message[]) {
  const { run } = setting;
  if (!isPaced(setting) || !run.personId) return null;
  const [last] = await db
    .select({ entry: outbox })
    .from(outbox)
    .innerJoin(runs, eq(runs.id, outbox.runId))
    .where(
      and(
        eq(outbox.conversationId, run.conversationId),
        eq(outbox.personaId, run.personaId),
        eq(runs.personId, run.personId),
        ne(runs.id, run.id),
        isNotNull(runs.endedAt),
      ),
    )
    .orderBy(desc(outbox.seq))
    .limit(1);
  if (last?.entry.paced?.cut !== "interrupted") return null;
  const { entry } = last;
  // A reset or an edit may have left that exchange behind.
  if (!history.some(({ id }) => id === (entry.messageId ?? entry.replyToId))) return null;
  const text = unsentOf(entry);
  return text ? { text, sources: sourcesOf(entry) } : null;
}
