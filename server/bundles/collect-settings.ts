import { and, asc, eq, isNull } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { channels } from "../../db/schema/index.ts";
import { loadLayers } from "../settings/load-cascade.ts";
import { keepModels } from "../settings/route-settings.ts";
import { type Layer, SETTING_KEYS } from "../settings/settings-schema.ts";
import type { Space } from "../spaces/find-space.ts";
import type { BundleChannel, BundleLayer } from "./bundle-schema.ts";

export const presentChannels = (tx: Tx, spaceId: string) =>
  tx
    .select()
    .from(channels)
    .where(and(eq(channels.spaceId, spaceId), isNull(channels.removedAt)))
    .orderBy(asc(channels.position), asc(channels.name), asc(channels.platformId));

/** The layers of a server and of all its places, as runs see them, and with nobody's name or id. */
export async function collectSettings(tx: Tx, space: Space) {
  const places = await presentChannels(tx, space.id);
  const layersOf = await loadLayers(tx, space, places);
  const [installation, server] = layersOf([]);
  const settings = withoutPeople(server?.values);
  // The default model is the owner's choice for their own machine.
  const inherited = keepModels(withoutPeople(installation?.values).values, () => false);
  for (const key of SETTING_KEYS) if (key in settings.values) delete inherited[key];
  return {
    inherited,
    settings,
    channels: places.map((place): BundleChannel => {
      const { id, platformId, parentId, kind, name, ageRestricted } = place;
      // A thread that follows its channel is as closed as that is.
      const parent = kind === "thread" ? places.find((other) => other.id === parentId) : undefined;
      return {
        ...{ id, platformId, parentId, kind, name },
        restricted: place.restricted || Boolean(parent?.restricted),
        ageRestricted: ageRestricted || Boolean(parent?.ageRestricted),
        settings: withoutPeople(layersOf([place]).at(-1)?.values),
      };
    }),
  };
}

function withoutPeople(layer: Layer = {}): BundleLayer {
  const values = { ...layer };
  for (const key of SETTING_KEYS) if (values[key] === null) delete values[key];
  const { allow, deny } = layer;
  if (allow) values.allow = { roles: allow.roles, people: [] };
  if (deny) values.deny = { roles: deny.roles, people: [] };
  return { values, listedPeople: { allow: allow?.people.length ?? 0, deny: deny?.people.length ?? 0 } };
}
