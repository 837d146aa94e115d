import { z } from "zod";

export const MAX_FALLBACKS = 5;

/** `none` turns off a model that would be inherited. */
export const optionalModel = z.union([z.uuid(), z.literal("none")]).nullable();

/** The settings that make up a route. */
export const routeSchema = z.object({
  modelId: z.uuid().nullable(),
  cheapModelId: optionalModel,
  strongModelId: optionalModel,
  /** In the order in which they are tried. */
  fallbackModelIds: z
    .array(z.uuid())
    .max(MAX_FALLBACKS, `Keep this to ${MAX_FALLBACKS} fallbacks or fewer.`)
    .refine((ids) => new Set(ids).size === ids.length, "Name each fallback once."),
  routingMode: z.enum(["off", "suggest", "enforce"]),
});

/** What a persona overrides. */
export const personaRouteSchema = routeSchema.partial();
export type PersonaRoute = z.infer<typeof personaRouteSchema>;

/** Every setting that names a model, and what the model is there. */
export const MODEL_ROLES = {
  modelId: "model",
  cheapModelId: "cheap model",
  strongModelId: "strong model",
  fallbackModelIds: "fallback",
  summaryModelId: "model for summaries",
  labelModelId: "model for labelling",
} as const;

export type ModelKey = keyof typeof MODEL_ROLES;
type NamingModels = { [Key in ModelKey]?: string | string[] | null };

export const MODEL_KEYS = Object.keys(MODEL_ROLES) as ModelKey[];

export const modelsNamedIn = (values: NamingModels) =>
  MODEL_KEYS.flatMap((key) => values[key] ?? []).filter((id) => id !== "none");

/** A choice that names no model to keep goes back to being inherited. */
export function keepModels<Values extends NamingModels>(values: Values, keep: (id: string) => boolean) {
  const kept = { ...values };
  for (const key of MODEL_KEYS) {
    const named = modelsNamedIn({ [key]: values[key] });
    if (named.every(keep)) continue;
    if (named.some(keep)) Object.assign(kept, { [key]: named.filter(keep) });
    else delete kept[key];
  }
  return kept;
}

/** A line for each part that is set. Models are given by their ids. */
export function describeRoute(route: PersonaRoute) {
  const parts = {
    Model: route.modelId,
    "Cheap model": route.cheapModelId,
    "Strong model": route.strongModelId,
    Fallbacks: route.fallbackModelIds && (route.fallbackModelIds.join(", ") || "none"),
    "Smart routing": route.routingMode,
  };
  return Object.entries(parts)
    .flatMap(([label, value]) => (value ? `${label}: ${value}` : []))
    .join("\n");
}
