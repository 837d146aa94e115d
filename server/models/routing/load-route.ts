import { TroupeError } from "../../errors.ts";
import { describeSilence } from "../../runs/silence-reasons.ts";
import type { Services } from "../../services.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { resolveSettings } from "../../settings/resolve-settings.ts";
import { keepModels, personaRouteSchema } from "../../settings/route-settings.ts";
import { type CatalogueEntry, entriesOf, loadCatalogue, toRouted } from "../catalogue/load-catalogue.ts";
import { mayUse, whyNoModel } from "../catalogue/usable-models.ts";
import { ModelError } from "../model-error.ts";
import { isTrial } from "../trial/trial-model.ts";
import type { Route, RoutingMode } from "./route.ts";

type Maybe = CatalogueEntry | undefined;

export const noVision = () =>
  new TroupeError(
    "invalid",
    "No model here can see images. The owner can add one under Models; until then, type the labels yourself.",
  );

/**
 * The route for a persona's replies in a place, or with no persona, for a direct question there. For each of its
 * parts, a channel's choice beats the persona's, which beats the server's.
 */
export async function loadRoute(services: Services, cascade: Cascade, persona?: { route?: object }) {
  const { layers, path } = cascade;
  const { find } = await loadUsable(services, cascade);
  const own = { name: "the persona", values: personaRouteSchema.parse(persona?.route ?? {}) };
  const { values } = resolveSettings(
    layers
      .map(({ name, values }) => ({ name, values }))
      .toSpliced(layers.length - path.length, 0, own)
      .map((layer) => ({ ...layer, values: keepModels(layer.values, (id) => Boolean(find(id))) })),
  );
  return assemble(cascade, values.routingMode, {
    requested: find(values.modelId),
    cheap: find(values.cheapModelId),
    strong: find(values.strongModelId),
    fallbacks: values.fallbackModelIds.map(find),
  });
}

/** The model that a reply would ask for, or null if there is none. For pages that show what a reply would get. */
export async function findRequested(...place: Parameters<typeof loadRoute>) {
  try {
    return (await loadRoute(...place)).requested;
  } catch (error) {
    if (error instanceof TroupeError && error.code === "unavailable") return null;
    throw error;
  }
}

/** The route for work in the background. Fact checks go with summaries. Labelling takes only models that can see. */
export async function loadBackgroundRoute(services: Services, cascade: Cascade, work: "summary" | "label") {
  const { values } = cascade;
  const { usable, find } = await loadUsable(services, cascade);
  const fallbacks = values.fallbackModelIds.map(find);
  if (work === "summary") {
    const own = find(values.summaryModelId);
    const cheap = own ? undefined : find(values.cheapModelId);
    const requested = own ?? find(values.modelId);
    if (requested && !remembers(requested)) throw tooSmall();
    return assemble(cascade, "off", {
      requested,
      cheap: remembers(cheap) ? cheap : undefined,
      fallbacks: fallbacks.filter(remembers),
    });
  }
  const requested = labeller(values, usable);
  if (!requested) throw noVision();
  return assemble(cascade, "off", { requested, fallbacks: fallbacks.filter(sees) });
}

/** The model that would label a server's stickers, if any. */
export const findLabeller = async (services: Services, cascade: Cascade) =>
  labeller(cascade.values, (await loadUsable(services, cascade)).usable)?.model;

/** What the trial model made up would stay in a persona's memory long after the trial. */
const remembers = (entry: Maybe) => entry && !isTrial(entry.provider.access);

const tooSmall = () =>
  new ModelError(
    "rejected",
    "The trial model is too small to write summaries or check facts. Connect another under Models.",
  );

const sees = (entry: Maybe) => entry?.model.vision && !entry.provider.barred;

/** The model for labelling if it can see, and otherwise the server's, the default or the first that can. */
function labeller({ labelModelId, modelId }: Cascade["values"], usable: CatalogueEntry[]) {
  const seeing = usable.filter(sees);
  const find = (id: string | null) => seeing.find((entry) => entry.id === id);
  return find(labelModelId) ?? find(modelId) ?? seeing.find(({ model }) => model.isDefault) ?? seeing[0];
}

async function loadUsable(services: Services, { space }: Cascade) {
  const usable = entriesOf(await loadCatalogue(services, space?.id)).filter((entry) => mayUse(space, entry));
  return { usable, find: (id: string | null) => usable.find((entry) => entry.id === id) };
}

async function assemble(
  { space }: Cascade,
  mode: RoutingMode,
  named: { requested: Maybe; cheap?: Maybe; strong?: Maybe; fallbacks: Maybe[] },
): Promise<Route> {
  if (!named.requested) throw new TroupeError("unavailable", describeSilence(whyNoModel(space)));
  const isOpen = (entry: Maybe): entry is CatalogueEntry => entry !== undefined && !entry.provider.barred;
  // If all are barred, `toRouted` says why.
  const [requested = named.requested, ...fallbacks] = new Set(
    [named.requested, ...named.fallbacks].filter(isOpen),
  );
  const other = (entry: Maybe) => (isOpen(entry) && entry !== requested ? toRouted(entry) : null);
  return {
    mode,
    requested: await toRouted(requested),
    cheap: await other(named.cheap),
    strong: await other(named.strong),
    fallbacks: await Promise.all(fallbacks.map(toRouted)),
  };
}
