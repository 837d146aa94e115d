import { and, eq, isNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { files, personas } from "../../db/schema/index.ts";
import { hasRole, requireOwner, requireRole } from "../accounts/actor.ts";
import { found, TroupeError, unconflicted } from "../errors.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { findSpace } from "../spaces/find-space.ts";
import type { PersonaFields } from "./persona-schema.ts";
import type { Persona } from "./usable-persona.ts";

export async function createPersona(caller: Caller, input: { spaceId: string; persona: PersonaFields }) {
  const { db, actor } = caller;
  requireRole(actor, input.spaceId, "admin");
  await findSpace(db, input.spaceId);
  const fields = await checked(caller, { spaceId: input.spaceId, shared: false }, input.persona);
  const created = await db
    .insert(personas)
    .values({ ...fields, spaceId: input.spaceId })
    .returning({ id: personas.id, version: personas.version });
  return found(created, "persona");
}

export async function updatePersona(
  caller: Caller,
  input: { id: string; version: number; persona: PersonaFields },
) {
  const before = await findOwnPersona(caller, input.id);
  const fields = await checked(caller, before, input.persona);
  if (before.shared && !fields.shared) await refuseIfDefault(caller.db, before);
  const updated = await caller.db
    .update(personas)
    .set({ ...fields, version: input.version + 1 })
    .where(and(eq(personas.id, input.id), eq(personas.version, input.version), isNull(personas.deletedAt)))
    .returning({ id: personas.id, version: personas.version });
  return unconflicted(updated, before.name);
}

export async function deletePersona(caller: Caller, { id }: { id: string }) {
  await refuseIfDefault(caller.db, await findOwnPersona(caller, id));
  await caller.db.update(personas).set({ deletedAt: new Date() }).where(eq(personas.id, id));
}

export async function restorePersona(caller: Caller, { id }: { id: string }) {
  await findOwnPersona(caller, id);
  await caller.db.update(personas).set({ deletedAt: null }).where(eq(personas.id, id));
}

async function findOwnPersona({ db, actor }: Caller, id: string) {
  const rows = await db.select().from(personas).where(eq(personas.id, id));
  const persona = found(
    rows.filter((row) => row.shared || hasRole(actor, row.spaceId, "member")),
    "persona",
  );
  requireRole(actor, persona.spaceId, "admin");
  return persona;
}

async function checked(
  { db, actor, home }: Caller,
  before: Pick<Persona, "spaceId" | "shared">,
  fields: PersonaFields,
) {
  if (fields.shared !== before.shared) requireOwner(actor);
  if (fields.shared && before.spaceId !== home.spaceId) {
    throw new TroupeError("invalid", "Only a persona of the Home server can be shared with other servers.");
  }
  if (fields.avatarId) {
    const inSpace = and(
      eq(files.id, fields.avatarId),
      eq(files.spaceId, before.spaceId),
      eq(files.purpose, "avatar"),
    );
    found(await db.select({ id: files.id }).from(files).where(inSpace), "picture");
  }
  return {
    ...fields,
    attributes: fields.attributes.filter((attribute) => attribute.trim()),
    sampleDialogues: fields.sampleDialogues.filter(({ user, persona }) => user.trim() || persona.trim()),
  };
}

async function refuseIfDefault(db: Queryable, persona: Persona) {
  const { values } = await loadCascade(db, {});
  if (values.personaId !== persona.id) return;
  throw new TroupeError(
    "conflict",
    `${persona.name} is the default persona for every server. Pick another default under Defaults first.`,
  );
}
