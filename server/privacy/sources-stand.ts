import { and, gte, isNotNull } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { messages, people } from "../../db/schema/index.ts";
import type { Sources } from "../context/index.ts";
import { among } from "../memory/audience/reach.ts";
import { ROLLING } from "./derived-tables.ts";

/** Those of these sources that are deleted, and the people among them who were erased after `since`. */
export async function goneAmong(db: Queryable, sources: Partial<Sources>, since: Date): Promise<Sources> {
  const { messageIds = [], personIds = [] } = sources;
  const stored = await db
    .select({ id: messages.id, deletedAt: messages.deletedAt })
    .from(messages)
    .where(among(messages.id, messageIds));
  const standing = new Set(stored.filter(({ deletedAt }) => !deletedAt).map(({ id }) => id));
  for (const table of stored.length < messageIds.length ? ROLLING : []) {
    const intact = await db
      .select({ id: table.id })
      .from(table)
      .where(and(among(table.id, messageIds), isNotNull(table.text)));
    for (const { id } of intact) standing.add(id);
  }
  const erased = await db
    .select({ id: people.id })
    .from(people)
    .where(and(among(people.id, personIds), gte(people.erasedAt, since)));
  return { messageIds: messageIds.filter((id) => !standing.has(id)), personIds: erased.map(({ id }) => id) };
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
