import { requireOwner } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";
import { ask } from "../ask.ts";
import { listModels } from "../list-models.ts";
import type { AccessFields } from "./catalogue-schemas.ts";
import { accessOf } from "./edit-providers.ts";
import { loadCatalogue, loadModelTarget } from "./load-catalogue.ts";
import { accessWithVariables } from "./model-variables.ts";

/** Lists the models behind a form, saved or not, exactly as a reply would reach them. */
export async function testProvider(
  caller: Caller,
  input: AccessFields & { providerId?: string },
  signal: AbortSignal,
) {
  requireOwner(caller.actor);
  const catalogue = await loadCatalogue(caller);
  const saved = catalogue.find((provider) => provider.id === input.providerId);
  const access = accessOf(input, saved?.access);
  const isDefault = saved?.holdsDefault || !catalogue.some((provider) => provider.holdsDefault);
  return {
    models: await listModels(isDefault ? accessWithVariables(caller.config, access) : access, signal),
  };
}

/** A list of models can be public, so only a reply proves the key and the model's id. */
export async function tryModel(caller: Caller, { id }: { id: string }, signal: AbortSignal) {
  requireOwner(caller.actor);
  const model = await loadModelTarget(caller, id);
  const started = performance.now();
  const reply = await ask({
    userPrompt: "Say hello in one short sentence.",
    settings: { model },
    traceType: "model-test",
    signal,
  });
  return { reply: reply.content, usage: reply.usage, ms: Math.round(performance.now() - started) };
}
