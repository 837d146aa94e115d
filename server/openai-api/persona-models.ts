import { createHash } from "node:crypto";
import { and, asc, inArray, sql } from "drizzle-orm";
import { personas, spaces } from "../../db/schema/index.ts";
import { spacesWithRole } from "../accounts/actor.ts";
import { usableIn } from "../personas/usable-persona.ts";
import type { Caller } from "../services.ts";
import { isOpen } from "../spaces/find-space.ts";
import { excerpt } from "../text.ts";
import { ApiError } from "./api-error.ts";

export type PersonaModel = Awaited<ReturnType<typeof loadModels>>[number];

const slug = (name: string) => (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");

/**
 * A model is a persona in one server, since a shared persona has other memories and budgets in each. Its id reads
 * `wren-tavern-1a2b3c4d`. The names are for people and only the code counts, so an id outlives a rename.
 */
export async function loadModels({ db, actor, home }: Caller) {
  const rows = await db
    .select({
      personaId: personas.id,
      name: personas.name,
      createdAt: personas.createdAt,
      spaceId: spaces.id,
      spaceName: spaces.name,
      isAtHome: sql<boolean>`${personas.spaceId} = ${spaces.id}`,
    })
    .from(spaces)
    .innerJoin(personas, usableIn(spaces.id))
    .where(and(isOpen, actor.isOwner ? undefined : inArray(spaces.id, spacesWithRole(actor, "member"))))
    .orderBy(sql`${spaces.id} <> ${home.spaceId}`, asc(spaces.name), asc(spaces.id), asc(personas.name));
  return rows.map((row) => {
    const code = createHash("sha256").update(`${row.spaceId} ${row.personaId}`).digest("hex").slice(0, 8);
    return { ...row, code, id: slug(`${row.name} ${row.spaceName} ${code}`) };
  });
}

/** By its id, or by a persona's name where that leaves no doubt. A shared persona's name means it in its own server. */
export async function findModel(caller: Caller, wanted: string) {
  const models = await loadModels(caller);
  const asked = slug(wanted);
  const coded = models.filter(({ code }) => asked.split("-").at(-1) === code);
  const named = models.filter(({ name }) => asked !== "" && slug(name) === asked);
  const isOnePersona = named.every(({ personaId }) => personaId === named[0]?.personaId);
  const own = isOnePersona ? named.filter(({ isAtHome }) => isAtHome) : [];
  const [model] = [coded, named, own].find(({ length }) => length === 1) ?? [];
  if (model) return model;

  const problem =
    named.length > 1
      ? `Several personas are called “${excerpt(wanted, 80)}”. Use one of ${named.map(({ id }) => id).join(", ")}.`
      : `The model “${excerpt(wanted, 80)}” does not exist, or this key may not use it. GET /v1/models lists those that it may.`;
  throw new ApiError(404, problem, { code: "model_not_found", param: "model" });
}

export const describeModel = ({ id, name, createdAt, spaceName }: PersonaModel) => ({
  id,
  object: "model",
  created: Math.floor(createdAt.getTime() / 1000),
  owned_by: spaceName,
  // Not OpenAI's, but what several clients show in place of the id.
  name,
});
