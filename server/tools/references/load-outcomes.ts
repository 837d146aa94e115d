import { and, asc, eq } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { runs, tapeEntries } from "../../../db/schema/index.ts";
import type { Message } from "../../conversations/conversation.ts";
import type { ReferenceOutcome } from "../../runs/tape.ts";
import { parseReferences } from "./parse-references.ts";

/** By message, what became of its references, oldest attempt first. */
export async function loadOutcomes(db: Queryable, messages: readonly Message[]) {
  const first = messages.find(
    ({ authorKind, content }) => authorKind === "person" && parseReferences(content).length > 0,
  );
  const rows = first
    ? await db
        .select({ data: tapeEntries.data })
        .from(tapeEntries)
        .innerJoin(runs, eq(runs.id, tapeEntries.runId))
        .where(and(eq(runs.conversationId, first.conversationId), eq(tapeEntries.type, "reference")))
        .orderBy(asc(tapeEntries.seq))
    : [];
  const outcomes = rows.flatMap(({ data }) => (data as ReferenceOutcome | null) ?? []);
  return Map.groupBy(outcomes, ({ messageId }) => messageId);
}
