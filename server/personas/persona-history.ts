import { and, desc, eq, inArray, lte } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { models, people, personas, personaVersions, presets } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { avatarUrl } from "../files/avatars.ts";
import { usableRoute } from "../models/catalogue/usable-models.ts";
import { presetUsableIn } from "../presets/usable-preset.ts";
import type { Caller } from "../services.ts";
import { modelsNamedIn } from "../settings/route-settings.ts";
import { comparePersonas } from "./compare-personas.ts";
import { findOwnPersona } from "./edit-personas.ts";
import { type WholePersona, wholePersonaSchema } from "./persona-schema.ts";
import { savePersona } from "./store-persona.ts";

const BLANK = { ...wholePersonaSchema.omit({ name: true }).parse({}), name: "" };

/** Newest first. */
export async function listVersions(caller: Caller, { id }: { id: string }) {
  await findOwnPersona(caller, id);
  const { version, origin, restoredFrom, changed, createdAt } = personaVersions;
  return caller.db
    .select({ version, origin, restoredFrom, changed, createdAt, authorName: people.name })
    .from(personaVersions)
    .leftJoin(people, eq(people.id, personaVersions.authorId))
    .where(eq(personaVersions.personaId, id))
    .orderBy(desc(version));
}

/** What a version changed, and what restoring it would change now. */
export async function getVersion(caller: Caller, { id, version }: { id: string; version: number }) {
  const { db } = caller;
  const persona = await findOwnPersona(caller, id);
  const { fields, previous } = await readVersion(db, id, version);
  return {
    currentVersion: persona.version,
    changes: await describeChanges(db, previous, fields),
    ifRestored: await describeChanges(db, wholePersonaSchema.parse(persona), fields),
  };
}

/** Saves version `from` again as the newest. `version` is the one that the caller takes to be current. */
export async function restoreVersion(caller: Caller, input: { id: string; version: number; from: number }) {
  const { db, actor } = caller;
  const before = await findOwnPersona(caller, input.id);
  const { fields } = await readVersion(db, input.id, input.from);
  const [preset] = fields.presetId
    ? await db
        .select({ id: presets.id })
        .from(presets)
        .where(and(eq(presets.id, fields.presetId), presetUsableIn(before.spaceId)))
    : [];
  const route = await usableRoute(db, before.spaceId, fields.route);
  const saved = await db.transaction((tx) =>
    savePersona(tx, before, {
      version: input.version,
      fields: { ...fields, shared: before.shared, presetId: preset?.id ?? null, route },
      authorId: actor.personId,
      restoredFrom: input.from,
    }),
  );
  return { ...saved, presetIsGone: fields.presetId !== null && !preset };
}

async function readVersion(db: Queryable, personaId: string, version: number) {
  const rows = await db
    .select()
    .from(personaVersions)
    .where(and(eq(personaVersions.personaId, personaId), lte(personaVersions.version, version)))
    .orderBy(desc(personaVersions.version))
    .limit(2);
  const { fields, avatarId } = found(
    rows.filter((row) => row.version === version),
    "version",
  );
  return {
    fields: wholePersonaSchema.parse({ ...fields, avatarId }),
    previous: rows[1] ? wholePersonaSchema.parse(rows[1].fields) : BLANK,
  };
}

/** Gives a picture by its address and a preset and models by their names. */
async function describeChanges(db: Queryable, from: WholePersona, to: WholePersona) {
  const ids = [from.presetId, to.presetId].filter((id) => id !== null);
  const named = await db
    .select({ id: presets.id, name: presets.name })
    .from(presets)
    .where(inArray(presets.id, ids));
  const modelIds = [from, to].flatMap(({ route }) => modelsNamedIn(route));
  const routed = await db
    .select({ id: models.id, name: models.name })
    .from(models)
    .where(inArray(models.id, modelIds));
  const modelName = (id: string) => routed.find((model) => model.id === id)?.name ?? "a removed model";
  const guideIds = [from, to].flatMap(({ storyline }) => storyline?.guideId ?? []);
  const guides = await db
    .select({ id: personas.id, name: personas.name })
    .from(personas)
    .where(inArray(personas.id, guideIds));
  return comparePersonas(from, to).map((change) => {
    function show(value: string) {
      if (change.field === "route") return value.replace(/[\da-f-]{36}/g, modelName);
      if (change.field === "guideId") return guides.find(({ id }) => id === value)?.name ?? "";
      if (change.field === "avatarId") return avatarUrl(value) ?? "";
      if (change.field !== "presetId" || !value) return value;
      return named.find(({ id }) => id === value)?.name ?? "A deleted preset";
    }
    return { ...change, before: show(change.before), after: show(change.after) };
  });
}
