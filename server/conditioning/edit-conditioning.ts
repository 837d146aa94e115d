import { and, eq, isNull, lt, or, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { channels, conditioning, people, personas } from "../../db/schema/index.ts";
import { type Actor, requireRole } from "../accounts/actor.ts";
import { record } from "../audit/record.ts";
import { found, unconflicted } from "../errors.ts";
import { avatarUrl } from "../files/avatars.ts";
import { findUsablePersona, usableIn } from "../personas/usable-persona.ts";
import type { Caller, Services } from "../services.ts";
import { type Feedback, MOST_IN_A_PROMPT } from "./conditioning-schema.ts";
import { BY_PRECEDENCE } from "./load-conditioning.ts";

/** What was said in somebody else's private conversation is not an admin's to read. */
const visibleTo = (actor: Actor) =>
  or(isNull(conditioning.personId), eq(conditioning.personId, actor.personId));

export async function listConditioning({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "admin");
  const rows = await db
    .select({
      entry: conditioning,
      persona: { name: personas.name, avatarId: personas.avatarId },
      authorName: people.name,
      channelName: channels.name,
    })
    .from(conditioning)
    .innerJoin(personas, and(eq(personas.id, conditioning.personaId), usableIn(spaceId)))
    .innerJoin(people, eq(people.id, conditioning.authorId))
    .leftJoin(channels, eq(channels.id, conditioning.channelId))
    .where(and(eq(conditioning.spaceId, spaceId), isNull(conditioning.deletedAt), visibleTo(actor)))
    .orderBy(...BY_PRECEDENCE);

  const everywhere = new Map<string, number>();
  return rows.map(({ entry, persona, authorName, channelName }) => {
    const { id, personaId, kind, reason, version, createdAt, personId, channelId } = entry;
    const ahead = everywhere.get(personaId) ?? 0;
    if (!personId && !channelId) everywhere.set(personaId, ahead + 1);
    return {
      ...{ id, kind, reason, version, createdAt, authorName, channelName },
      persona: { id: personaId, name: persona.name, avatarUrl: avatarUrl(persona.avatarId) },
      isPrivate: personId !== null,
      crowdedOut: ahead >= MOST_IN_A_PROMPT,
    };
  });
}

export function addConditioning(
  { db, actor }: Caller,
  input: Feedback & { spaceId: string; personaId: string },
) {
  requireRole(actor, input.spaceId, "admin");
  return db.transaction(async (tx) => {
    await findUsablePersona(tx, input.spaceId, input.personaId);
    const rows = await tx
      .insert(conditioning)
      .values({ ...input, authorId: actor.personId, byStaff: true })
      .returning();
    return logged(tx, actor, found(rows, "feedback"), "gave");
  });
}

export function updateConditioning({ db, actor }: Caller, input: Feedback & { id: string; version: number }) {
  const { id, version, ...feedback } = input;
  return db.transaction(async (tx) => {
    await requireEntry(tx, actor, id);
    const rows = await tx
      .update(conditioning)
      .set({ ...feedback, version: version + 1 })
      .where(and(eq(conditioning.id, id), eq(conditioning.version, version), isNull(conditioning.deletedAt)))
      .returning();
    return logged(tx, actor, unconflicted(rows, "this feedback"), "edited");
  });
}

export function setConditioningDeleted({ db, actor }: Caller, { id }: { id: string }, deleted: boolean) {
  return db.transaction(async (tx) => {
    await requireEntry(tx, actor, id);
    const rows = await tx
      .update(conditioning)
      .set({ deletedAt: deleted ? sql`now()` : null })
      .where(eq(conditioning.id, id))
      .returning();
    return logged(tx, actor, found(rows, "feedback"), deleted ? "deleted" : "restored");
  });
}

/** A deleted entry waits an hour for an undo. */
export async function purgeDeletedConditioning({ db }: Services) {
  await db.delete(conditioning).where(lt(conditioning.deletedAt, sql`now() - interval '1 hour'`));
}

async function requireEntry(tx: Tx, actor: Actor, id: string) {
  const rows = await tx
    .select()
    .from(conditioning)
    .where(and(eq(conditioning.id, id), visibleTo(actor)));
  requireRole(actor, found(rows, "feedback").spaceId, "admin");
}

async function logged(tx: Tx, actor: Actor, entry: typeof conditioning.$inferSelect, verb: string) {
  const { id, version, spaceId, personaId, personId } = entry;
  if (!personId) {
    const rows = await tx.select({ name: personas.name }).from(personas).where(eq(personas.id, personaId));
    const summary = `${verb} feedback for the persona ${found(rows, "persona").name}`;
    await record(tx, actor, { action: "personas", spaceId, summary });
  }
  return { id, version };
}
