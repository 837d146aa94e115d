import { sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { messages, people } from "../../db/schema/index.ts";
import { rawStatement } from "../../db/statement.ts";
import type { Sources } from "../context/index.ts";
import { among } from "../memory/audience/reach.ts";
import { ROLLING } from "./derived-tables.ts";

/** The messages, notes and summaries that stand, and the people who do not. */
const selectFates = rawStatement<Sources & { since: Date }, { id: string; stands: boolean }>(
  ({ messageIds, personIds, since }) =>
    sql.join(
      [
        sql`select id, true as stands from ${messages} where id = any(${messageIds}) and deleted_at is null`,
        ...ROLLING.map(
          (table) => sql`select id, true from ${table} where id = any(${messageIds}) and text is not null`,
        ),
        sql`select id, false from ${people} where id = any(${personIds}) and erased_at >= ${since}`,
      ],
      sql` union all `,
    ),
);

/** Those of these sources that are deleted, and the people among them who were erased after `since`. */
export async function goneAmong(db: Queryable, sources: Partial<Sources>, since: Date): Promise<Sources> {
  const { messageIds = [], personIds = [] } = sources;
  const rows = await selectFates(db, { messageIds, personIds, since });
  const standing = new Set(rows.filter(({ stands }) => stands).map(({ id }) => id));
  return {
    messageIds: messageIds.filter((id) => !standing.has(id)),
    personIds: rows.filter(({ stands }) => !stands).map(({ id }) => id),
  };
}

/**
 * For whoever stores something after a wait, during which its sources may have gone. A deletion that comes later
 * waits for this transaction, and so finds what it wrote. `since` is when the sources were read.
 */
export async function sourcesStand(tx: Tx, sources: Partial<Sources>, since = new Date()) {
  await tx
    .select({ id: messages.id })
    .from(messages)
    .where(among(messages.id, sources.messageIds ?? []))
    .for("share");
  const gone = await goneAmong(tx, sources, since);
  return gone.messageIds.length + gone.personIds.length === 0;
}
