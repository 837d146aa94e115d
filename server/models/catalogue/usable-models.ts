import { and, eq, inArray, isNull, or, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { models, personas, providers } from "../../../db/schema/index.ts";
import type { Id } from "../../../db/statement.ts";
import { found, TroupeError } from "../../errors.ts";
import { keepModels, modelsNamedIn, type PersonaRoute } from "../../settings/route-settings.ts";
import { findSpace, type Space } from "../../spaces/find-space.ts";

type User = Pick<Space, "id" | "allowedModelIds"> | null;

/** A server may use its own models, and those of the owner's that it is allowed. The installation has the owner's. */
export function mayUse(space: User, model: { id: string; spaceId: string | null }) {
  if (model.spaceId) return model.spaceId === space?.id;
  return space?.allowedModelIds?.includes(model.id) ?? true;
}

/** The owner's connections, and those of this server. */
export const visibleIn = (spaceId: Id | null | undefined) =>
  or(isNull(providers.spaceId), spaceId ? eq(providers.spaceId, spaceId) : undefined);

export const selectModels = (db: Queryable) =>
  db
    .select({ id: models.id, name: models.name, spaceId: providers.spaceId })
    .from(models)
    .innerJoin(providers, eq(providers.id, models.providerId));

/** Refuses a choice of models that the server may not use. */
export async function requireUsableModels(db: Queryable, space: User, ids: string[]) {
  if (ids.length === 0) return;
  const rows = await selectModels(db).where(and(inArray(models.id, ids), visibleIn(space?.id)));
  for (const id of ids) {
    const model = found(
      rows.filter((row) => row.id === id),
      "model",
    );
    if (mayUse(space, model)) continue;
    throw new TroupeError(
      "forbidden",
      `The owner has not allowed this server to use ${model.name}. Pick another model, or ask the owner.`,
    );
  }
}

/** A stored route, without the models that the server may not use. */
export async function usableRoute(db: Queryable, spaceId: string, route: PersonaRoute) {
  if (modelsNamedIn(route).length === 0) return route;
  const space = await findSpace(db, spaceId);
  const rows = await selectModels(db).where(inArray(models.id, modelsNamedIn(route)));
  return keepModels(route, (id) => rows.some((model) => model.id === id && mayUse(space, model)));
}

/** Whether each of these personas names a model that the server may use. */
export async function haveOwnModels(db: Queryable, space: User, personaIds: string[] = []) {
  const named = await selectModels(db)
    .innerJoin(personas, sql`${personas.route} ->> 'modelId' = ${models.id}::text`)
    .where(inArray(personas.id, personaIds));
  return (
    named.length > 0 && named.filter((model) => mayUse(space, model)).length === new Set(personaIds).size
  );
}

/** Why a place has no model. */
export const whyNoModel = (space: User) => (space?.allowedModelIds ? "no_allowed_model" : "no_model");
