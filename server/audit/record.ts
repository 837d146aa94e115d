import type { Queryable } from "../../db/database.ts";
import { auditEntries } from "../../db/schema/index.ts";
import type { Actor } from "../accounts/actor.ts";

type Row = typeof auditEntries.$inferInsert;

export type Entry = Pick<Row, "action" | "spaceId" | "subjectId" | "changes"> & { summary: string };

/** Give it the transaction of the change, where there is one. */
export async function record(db: Queryable, actor: Pick<Actor, "personId" | "via">, entry: Entry) {
  const via = actor.via === "session" ? null : actor.via;
  await db.insert(auditEntries).values({ ...entry, actorId: actor.personId, via });
}
