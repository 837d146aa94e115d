import type { Config } from "../config.ts";
import { plainItem } from "../context/index.ts";
import { type CatalogueProvider, loadCatalogue } from "../models/catalogue/load-catalogue.ts";
import { defaultModelLock } from "../models/catalogue/model-variables.ts";
import { generate } from "../models/generate.ts";
import { listModels } from "../models/list-models.ts";
import { ModelError } from "../models/model-error.ts";
import type { ProviderAccess } from "../models/model-target.ts";
import { baseUrlOf } from "../models/provider-access.ts";
import { isTrial } from "../models/trial/trial-model.ts";
import type { Services } from "../services.ts";
import { causeOf, type Finding, PATIENCE_MS, verdictsOn } from "./finding.ts";

const { ok, warning, failed } = verdictsOn("models");

/** A model that thinks first may call it an error that it ran out of tokens, which proves it all the same. */
const OUT_OF_TOKENS = /It said: .*(max_\w*tokens|output limit)/;

/** The owner's connections. A server's own key is its admins' to spend. */
export async function checkModels(services: Services): Promise<Finding[]> {
  const catalogue = await loadCatalogue(services);
  const checks = catalogue.map(checkConnection);
  if (!catalogue.some(({ holdsDefault }) => holdsDefault)) {
    const none = warning("No model is set up, so nobody is answered. Connect one on the Models page.");
    checks.unshift(checkModelVariables(services.config).then((found) => (found.length > 0 ? found : [none])));
  }
  return (await Promise.all(checks)).flat();
}

/** The model that the variables describe by themselves, if any is set. It needs no database. */
export async function checkModelVariables(config: Config): Promise<Finding[]> {
  const variable = defaultModelLock(config);
  if (!variable) return [];
  const { provider: kind = "openai-compatible", url = null, id, key = null } = config.model;
  if (!id || (kind === "openai-compatible" && !url)) {
    const missing = id ? "TROUPE_MODEL_URL" : "TROUPE_MODEL";
    return [warning(`${variable} is set, but ${missing} is not. Set it, or finish on the Models page.`)];
  }
  return [await askForOneToken({ kind, baseUrl: url, apiKey: key }, id)];
}

/** A list of models can be public, so one model is asked for a token. The others are only looked up. */
async function checkConnection({ name, access, models, spareKeys }: CatalogueProvider): Promise<Finding[]> {
  if (isTrial(access))
    return [
      warning("The trial model writes poorly, and was not started. Connect a proper one on the Models page."),
    ];
  const asked = models.find(({ isDefault }) => isDefault) ?? models[0];
  if (!asked) return [];
  const answer = await askForOneToken(access, asked.name);
  const findings = [answer];
  const list = (apiKey: string | null) => listModels({ ...access, apiKey }, AbortSignal.timeout(PATIENCE_MS));

  const others = models.filter((model) => model !== asked);
  // Some servers list nothing, which says nothing of their models.
  const listed = others.length > 0 ? await list(access.apiKey).catch(() => []) : [];
  for (const { name: id } of listed.length > 0 ? others : []) {
    findings.push(
      listed.some((model) => model.id === id)
        ? ok(`${name} lists ${id}.`)
        : warning(`${name} does not list ${id}. Try that model on the Models page, or remove it.`),
    );
  }
  for (const [index, key] of spareKeys.entries()) {
    await list(key).catch((error) => {
      if (error instanceof ModelError && error.kind === "bad_key")
        findings.push(warning(`Spare key ${index + 1} of ${name}: ${error.message}`));
    });
  }
  return findings;
}

async function askForOneToken(provider: ProviderAccess, modelId: string): Promise<Finding> {
  const started = performance.now();
  const answered = () =>
    ok(
      `${modelId} at ${new URL(baseUrlOf(provider)).host} answered in ${Math.round(performance.now() - started)} ms.`,
    );
  try {
    // OpenAI takes no lower limit than 16.
    const maxOutputTokens = provider.kind === "openai" ? 16 : 1;
    await generate({
      target: { provider, modelId, maxOutputTokens, contextWindow: 2048, vision: false },
      items: [plainItem("user", "Hi")],
      stream: true,
      // A local server may have to load the model first.
      stallSeconds: 60,
    });
    return answered();
  } catch (error) {
    const kind = error instanceof ModelError ? error.kind : undefined;
    if (kind === "rejected" && OUT_OF_TOKENS.test(causeOf(error))) return answered();
    return (kind === "rate_limit" ? warning : failed)(`${modelId}: ${causeOf(error)}`);
  }
}
