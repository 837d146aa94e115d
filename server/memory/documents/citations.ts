import { and, asc, eq, inArray } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { documents, memories, memoryUses } from "../../../db/schema/index.ts";
import type { Conversation } from "../../conversations/conversation.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { reachOfConversation, withinReach } from "../audience/reach.ts";

export interface Citation {
  id: string;
  title: string;
  sections: string[];
}

/** By run, the files that a reply drew on, as far as the conversation's readers may know of them now. */
export async function citationsOf(db: Queryable, conversation: Conversation, runIds: string[]) {
  const cited = new Map<string, Citation[]>();
  if (runIds.length === 0) return cited;
  const reach = await reachOfConversation(db, conversation, await loadCascade(db, conversation));
  const uses = await db
    .select({ runId: memoryUses.runId, id: documents.id, title: documents.title, section: memories.section })
    .from(memoryUses)
    .innerJoin(memories, eq(memories.id, memoryUses.memoryId))
    .innerJoin(documents, eq(documents.id, memories.documentId))
    .where(
      and(inArray(memoryUses.runId, runIds), eq(memories.status, "active"), withinReach(reach, memories)),
    )
    .orderBy(asc(memories.seq));
  for (const [runId, ofRun] of Map.groupBy(uses, (use) => use.runId)) {
    const files = [...Map.groupBy(ofRun, ({ id }) => id)].map(([id, parts]) => ({
      id,
      title: parts[0]?.title ?? "",
      sections: [...new Set(parts.flatMap(({ section }) => section ?? []))],
    }));
    cited.set(runId, files);
  }
  return cited;
}
