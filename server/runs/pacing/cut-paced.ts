import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { outbox, type PacedReply } from "../../../db/schema/index.ts";

const PACED = and(eq(outbox.state, "waiting"), isNotNull(outbox.paced));

export const BEING_PACED = and(PACED, sql`${outbox.paced} ->> 'cut' is null`);

/** Ends paced replies where they are. What they have sent is a message like any other, and stays. */
export function cutPaced(db: Queryable, which: SQL | undefined, cut: PacedReply["cut"] = "stopped") {
  return db
    .update(outbox)
    .set({ paced: sql`jsonb_set(${outbox.paced}, '{cut}', to_jsonb(${cut}::text))` })
    .where(and(which, cut === "stopped" ? PACED : BEING_PACED));
}
