import type { Caller } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";
import { ask } from "../ask.ts";
import { listModels } from "../list-models.ts";
import { closeBreaker } from "../routing/breaker.ts";
import type { Route } from "../routing/route.ts";
import type { AccessFields } from "./catalogue-schemas.ts";
import { loadCatalogue, toRouted } from "./load-catalogue.ts";
import { findManagedModel } from "./managed.ts";
import { accessWithVariables } from "./model-variables.ts";
import { lookUpModel } from "./price-library.ts";
import { accessOf, requireOpenAddress } from "./provider-keys.ts";

/** Lists the models behind a form, saved or not, exactly as a reply would reach them. */
export async function testProvider(
  caller: Caller,
  input: AccessFields & { providerId?: string; spaceId?: string | null },
  signal: AbortSignal,
) {
  const { spaceId = null } = input;
  requireScopeAdmin(caller.actor, { spaceId });
  const catalogue = await loadCatalogue(caller, spaceId);
  const saved = catalogue.find(
    (provider) => provider.id === input.providerId && provider.spaceId === spaceId,
  );
  const access = accessOf(input, saved?.access);
  if (spaceId) requireOpenAddress(catalogue, access);
  const isDefault = saved?.holdsDefault || !catalogue.some((provider) => provider.holdsDefault);
  const reached = isDefault && !spaceId ? accessWithVariables(caller.config, access) : access;
  return { models: await listModels(reached, signal) };
}

/** What the price library knows of the model in a form. It contacts nobody. */
export async function describeModel(
  caller: Caller,
  input: Pick<AccessFields, "kind" | "baseUrl"> & { name: string; spaceId?: string | null },
) {
  requireScopeAdmin(caller.actor, { spaceId: input.spaceId });
  return lookUpModel(input, input.name);
}

/** A list of models can be public, so only a reply proves the key and the model's id. */
export async function tryModel(caller: Caller, { id }: { id: string }, signal: AbortSignal) {
  const entry = await findManagedModel(caller, id);
  const route: Route = {
    mode: "off",
    requested: await toRouted(entry),
    cheap: null,
    strong: null,
    fallbacks: [],
  };
  // Whoever presses the button wants the provider asked now, whatever it did before.
  await closeBreaker(caller.db, entry.provider.id);
  const started = performance.now();
  const reply = await ask({
    userPrompt: "Say hello in one short sentence.",
    settings: { services: caller, route, payer: { spaceId: entry.provider.spaceId }, purpose: "test" },
    traceType: "model-test",
    signal,
  });
  return { reply: reply.content, usage: reply.usage, ms: Math.round(performance.now() - started) };
}
