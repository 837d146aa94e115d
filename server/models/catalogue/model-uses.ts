import { and, eq, isNull, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../../db/database.ts";
import { channels, personas, settings, spaces } from "../../../db/schema/index.ts";
import {
  keepModels,
  MODEL_KEYS,
  MODEL_ROLES,
  modelsNamedIn,
  personaRouteSchema,
} from "../../settings/route-settings.ts";
import { type Layer, layerSchema } from "../../settings/settings-schema.ts";
import { placeName } from "../../spaces/channel-path.ts";

/** Where these models are named, in words: "cheap model of #general in Tea House". */
export async function findModelUses(db: Queryable, ids: string[]) {
  const layers = await db
    .select({ values: settings.values, spaceName: spaces.name, place: channels })
    .from(settings)
    .leftJoin(spaces, eq(spaces.id, settings.spaceId))
    .leftJoin(channels, eq(channels.id, settings.channelId))
    .where(and(mentions(settings.values, ids), isNull(channels.removedAt)))
    .orderBy(sql`${spaces.name} nulls first`, sql`${channels.name} nulls first`);
  const cast = await db
    .select({ route: personas.route, name: personas.name, spaceName: spaces.name })
    .from(personas)
    .innerJoin(spaces, eq(spaces.id, personas.spaceId))
    .where(and(mentions(personas.route, ids), isNull(personas.deletedAt)))
    .orderBy(personas.name);
  const uses = (values: Layer, where: string) =>
    MODEL_KEYS.filter((key) => modelsNamedIn({ [key]: values[key] }).some((id) => ids.includes(id))).map(
      (key) => ({ role: MODEL_ROLES[key], where }),
    );
  return [
    ...layers.flatMap(({ values, spaceName, place }) => {
      const server = spaceName === null ? "the installation" : `the server ${spaceName}`;
      return uses(layerSchema.parse(values), place ? `${placeName(place)} in ${spaceName}` : server);
    }),
    ...cast.flatMap(({ route, name, spaceName }) =>
      uses(personaRouteSchema.parse(route), `the persona ${name} in ${spaceName}`),
    ),
  ];
}

/** Takes models out of every route and every server's allowance. */
export async function forgetModels(tx: Tx, ids: string[]) {
  const stays = (id: string) => !ids.includes(id);
  for (const row of await tx.select().from(settings).where(mentions(settings.values, ids)).for("update")) {
    const values = keepModels(layerSchema.parse(row.values), stays);
    await tx
      .update(settings)
      .set({ values, version: row.version + 1 })
      .where(eq(settings.id, row.id));
  }
  const cast = tx.select({ id: personas.id, route: personas.route }).from(personas);
  for (const { id, route } of await cast.where(mentions(personas.route, ids)).for("update")) {
    await tx
      .update(personas)
      .set({ route: keepModels(personaRouteSchema.parse(route), stays) })
      .where(eq(personas.id, id));
  }
  for (const id of ids) {
    await tx
      .update(spaces)
      .set({ allowedModelIds: sql`array_remove(${spaces.allowedModelIds}, ${id})` })
      .where(sql`${id} = any(${spaces.allowedModelIds})`);
  }
}

/** A coarse filter, which spares reading every row. */
const mentions = (column: typeof settings.values | typeof personas.route, ids: string[]) =>
  ids.length > 0 ? sql`${column}::text ~ ${ids.join("|")}` : sql`false`;
