import { and, eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { presets } from "../../db/schema/index.ts";
import { boundedCache } from "../context/bounded-cache.ts";
import { type Preset, presetSchema } from "../context/preset/preset-schema.ts";
import type { Persona } from "../personas/usable-persona.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { presetUsableIn } from "./usable-preset.ts";

export interface ActivePreset {
  id: string;
  name: string;
  /** Shared between runs, so it must not be changed. */
  preset: Preset;
}

const bodies = boundedCache<Preset>(32);

/** A channel's choice beats the persona's, which beats the server's. A shared persona's follows it to other servers. */
export async function loadActivePreset(
  db: Queryable,
  { space, path, layers, values }: Pick<Cascade, "space" | "path" | "layers" | "values">,
  persona: Pick<Persona, "spaceId" | "presetId"> | null | undefined,
): Promise<ActivePreset | null> {
  const inChannel = layers.slice(layers.length - path.length).some((layer) => layer.values.presetId);
  const own =
    !inChannel && persona?.presetId ? await loadPreset(db, persona.spaceId, persona.presetId) : null;
  if (own || !values.presetId || values.presetId === "none") return own;
  return loadPreset(db, space?.id, values.presetId);
}

async function loadPreset(db: Queryable, spaceId: string | undefined, id: string) {
  const usable = and(eq(presets.id, id), presetUsableIn(spaceId));
  const head = { name: presets.name, version: presets.version };
  const [latest] = await db.select(head).from(presets).where(usable);
  if (!latest) return null;
  const cached = bodies.get(`${id}:${latest.version}`);
  if (cached) return { id, name: latest.name, preset: cached };

  const [row] = await db
    .select({ ...head, body: presets.body })
    .from(presets)
    .where(usable);
  if (!row) return null;
  return { id, name: row.name, preset: bodies.set(`${id}:${row.version}`, presetSchema.parse(row.body)) };
}
