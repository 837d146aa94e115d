import { and, desc, eq, exists, isNull, type SQL } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { conversations, documents, memories } from "../../../db/schema/index.ts";
import { type Reach, withinReach } from "../audience/reach.ts";
import { DOCUMENT_COLUMNS } from "../documents/document.ts";
import { type Recaller, recallScope } from "../recall/recall-scope.ts";

/** The files of which a persona could recall some part here, newest first. */
export async function recallableFiles(
  db: Queryable,
  recaller: Recaller & { reach: Reach },
  which: SQL | undefined,
  limit: number,
) {
  if (!recaller.cascade.values.memory) return [];
  const usable = and(
    eq(memories.documentId, documents.id),
    eq(memories.status, "active"),
    withinReach(recaller.reach, memories),
    recallScope(recaller),
  );
  return db
    .select(DOCUMENT_COLUMNS)
    .from(documents)
    .leftJoin(conversations, eq(conversations.id, documents.conversationId))
    .where(
      and(
        eq(documents.spaceId, recaller.reach.spaceId),
        isNull(conversations.deletedAt),
        which,
        exists(db.select({ id: memories.id }).from(memories).where(usable)),
      ),
    )
    .orderBy(desc(documents.createdAt))
    .limit(limit);
}
