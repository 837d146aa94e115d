import { and, eq, isNull } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { personas, personaVersions } from "../../db/schema/index.ts";
import type { Extra } from "../context/imported-fields.ts";
import { editConflict, found, unconflicted } from "../errors.ts";
import { comparePersonas } from "./compare-personas.ts";
import { insertAssets, type PersonaAsset } from "./persona-assets.ts";
import { type PersonaFields, type WholePersona, wholePersonaSchema } from "./persona-schema.ts";
import type { Persona } from "./usable-persona.ts";

interface NewPersona {
  /** For a persona that something must name before it is stored. */
  id?: string;
  spaceId: string;
  fields: PersonaFields;
  extra?: Extra;
  assets?: PersonaAsset[];
  authorId: string | null;
  origin?: "created" | "imported" | "duplicated";
}

/** Stores a persona with its first version. The caller has checked access, and that every id is the space's. */
export async function insertPersona(tx: Tx, persona: NewPersona) {
  const { spaceId, extra, assets = [], authorId, origin = "imported" } = persona;
  const fields = wholePersonaSchema.parse(persona.fields);
  const created = found(
    await tx
      .insert(personas)
      .values({ ...fields, id: persona.id, spaceId, extra })
      .returning({ id: personas.id, version: personas.version }),
    "persona",
  );
  await tx.insert(personaVersions).values({ ...snapshot(created, fields), origin, authorId });
  await insertAssets(tx, { id: created.id, spaceId }, assets);
  return created;
}

interface Save {
  /** The version that the edit started from. */
  version: number;
  fields: WholePersona;
  authorId: string;
  restoredFrom?: number;
}

/** Replaces `before` and records the new version, unless someone else has saved meanwhile. */
export async function savePersona(
  tx: Tx,
  before: Persona,
  { version, fields, authorId, restoredFrom }: Save,
) {
  if (before.version !== version) throw editConflict(before.name);
  const saved = unconflicted(
    await tx
      .update(personas)
      .set({ ...fields, version: version + 1 })
      .where(and(eq(personas.id, before.id), eq(personas.version, version), isNull(personas.deletedAt)))
      .returning({ id: personas.id, version: personas.version }),
    before.name,
  );
  const was = wholePersonaSchema.parse(before);
  await tx
    .insert(personaVersions)
    .values({ ...snapshot(before, was), origin: "earlier", createdAt: before.createdAt })
    .onConflictDoNothing();
  await tx.insert(personaVersions).values({
    ...snapshot(saved, fields),
    origin: restoredFrom === undefined ? "edited" : "restored",
    restoredFrom,
    authorId,
    changed: comparePersonas(was, fields).map(({ label }) => label),
  });
  return saved;
}

const snapshot = ({ id, version }: Pick<Persona, "id" | "version">, fields: WholePersona) => ({
  personaId: id,
  version,
  fields,
  avatarId: fields.avatarId,
});
