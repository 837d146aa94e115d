import { z } from "zod";
import {
  type Layer,
  layerSchema,
  SETTING_KEYS,
  type SettingKey,
  type Settings,
} from "@/server/settings/settings-schema.ts";

/** A layer as a form holds it. Null means inherited, because a form cannot tell a missing value from an untouched one. */
export type Draft = { [Key in SettingKey]: Settings[Key] | null };

export const toDraft = (layer: Layer) =>
  Object.fromEntries(SETTING_KEYS.map((key) => [key, layer[key] ?? null])) as Draft;

export const draftSchema = z
  .custom<Draft>()
  .transform(
    (draft): z.input<typeof layerSchema> =>
      Object.fromEntries(Object.entries(draft).filter(([, value]) => value !== null)),
  )
  .pipe(layerSchema);
