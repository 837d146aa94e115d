import { and, eq, inArray, isNull, or } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { models, personas, presets, settings } from "../../db/schema/index.ts";
import { usableIn } from "../personas/usable-persona.ts";
import { presetUsableIn } from "../presets/usable-preset.ts";
import { type Channel, channelPath, placeName } from "../spaces/channel-path.ts";
import { findSpace, type Space } from "../spaces/find-space.ts";
import { type NamedLayer, resolveSettings } from "./resolve-settings.ts";
import { layerSchema, type Scope } from "./settings-schema.ts";

const CHOICES = ["personaId", "modelId", "presetId"] as const;

export interface StoredLayer extends NamedLayer {
  /** 0 until the layer is first saved. */
  version: number;
}

/** The layers of a space and of some of its channels, read together. */
export async function loadLayers(db: Queryable, space: Space | null, places: Channel[]) {
  const placeIds = places.map((place) => place.id);
  const stored = await db
    .select()
    .from(settings)
    .where(
      or(
        isNull(settings.spaceId),
        space
          ? and(
              eq(settings.spaceId, space.id),
              or(isNull(settings.channelId), inArray(settings.channelId, placeIds)),
            )
          : undefined,
      ),
    );
  const rows = stored.map((row) => ({ ...row, values: layerSchema.parse(row.values) }));

  // A choice whose persona, model or preset has gone falls back to the inherited one, and returns if that is undone.
  const chosen = (key: (typeof CHOICES)[number]) =>
    rows.flatMap((row) => row.values[key] ?? []).filter((id) => id !== "none");
  const present = await db
    .select({ id: personas.id })
    .from(personas)
    .where(and(inArray(personas.id, chosen("personaId")), usableIn(space?.id)))
    .unionAll(
      db
        .select({ id: models.id })
        .from(models)
        .where(inArray(models.id, chosen("modelId"))),
    )
    .unionAll(
      db
        .select({ id: presets.id })
        .from(presets)
        .where(and(inArray(presets.id, chosen("presetId")), presetUsableIn(space?.id))),
    );
  for (const { values } of rows) {
    for (const key of CHOICES) {
      if (values[key] !== "none" && !present.some(({ id }) => id === values[key])) delete values[key];
    }
  }

  const layer = (name: string, spaceId: string | null, channelId: string | null): StoredLayer => {
    const row = rows.find((row) => row.spaceId === spaceId && row.channelId === channelId);
    return { name, values: row?.values ?? {}, version: row?.version ?? 0 };
  };
  /** From the installation down to the end of `path`. */
  return (path: Channel[]) => [
    layer("the installation", null, null),
    ...(space ? [layer(`the server ${space.name}`, space.id, null)] : []),
    ...path.map((place) => layer(placeName(place), place.spaceId, place.id)),
  ];
}

/** Everything that a scope's settings depend on, and their result. */
export async function loadCascade(db: Queryable, scope: Scope) {
  const space = scope.spaceId ? await findSpace(db, scope.spaceId) : null;
  const path = space && scope.channelId ? await channelPath(db, space.id, scope.channelId) : [];
  const layers = (await loadLayers(db, space, path))(path);
  return { space, path, layers, ...resolveSettings(layers) };
}

export type Cascade = Awaited<ReturnType<typeof loadCascade>>;
