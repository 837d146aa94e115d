import { asc, eq } from "drizzle-orm";
import { models, providers } from "../../../db/schema/index.ts";
import { found } from "../../errors.ts";
import type { Services } from "../../services.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import type { ProviderAccess } from "../model-target.ts";
import type { RoutedModel } from "../routing/route.ts";
import { defaultReplyTokens } from "./catalogue-schemas.ts";
import { accessWithVariables } from "./model-variables.ts";

/** Every provider with its models, as calls will see them: keys decrypted and variables applied. */
export async function loadCatalogue({ db, config, vault }: Services) {
  const defaultId = (await loadCascade(db, {})).values.modelId;
  const rows = await db
    .select()
    .from(providers)
    .leftJoin(models, eq(models.providerId, providers.id))
    .orderBy(asc(providers.createdAt), asc(models.createdAt));

  return [...Map.groupBy(rows, (row) => row.providers.id).values()].map((group) => {
    const { id, name, version, kind, baseUrl, encryptedKey } = found(group, "connection").providers;
    const own = group.flatMap((row) => row.models ?? []);
    const holdsDefault = own.some((model) => model.id === defaultId);
    const stored: ProviderAccess = { kind, baseUrl, apiKey: encryptedKey && vault.decrypt(encryptedKey) };
    return {
      id,
      name,
      version,
      holdsDefault,
      stored,
      access: holdsDefault ? accessWithVariables(config, stored) : stored,
      models: own.map((model) => {
        const isDefault = model.id === defaultId;
        const variables = isDefault ? config.model : {};
        const contextWindow = variables.contextWindow ?? model.contextWindow;
        const fits = model.maxOutputTokens <= contextWindow / 2;
        return {
          ...model,
          isDefault,
          name: variables.id ?? model.name,
          contextWindow,
          maxOutputTokens: fits ? model.maxOutputTokens : defaultReplyTokens(contextWindow),
        };
      }),
    };
  });
}

export async function findProvider(services: Services, id: string) {
  return found(
    (await loadCatalogue(services)).filter((provider) => provider.id === id),
    "connection",
  );
}

export async function findModel(services: Services, id: string) {
  const all = (await loadCatalogue(services)).flatMap((provider) =>
    provider.models.map((model) => ({ provider, model })),
  );
  return found(
    all.filter(({ model }) => model.id === id),
    "model",
  );
}

export async function loadModelTarget(services: Services, id: string): Promise<RoutedModel> {
  const { provider, model } = await findModel(services, id);
  const { name, contextWindow, maxOutputTokens, vision } = model;
  const target = { provider: provider.access, modelId: name, contextWindow, maxOutputTokens, vision };
  const names = { id, providerId: provider.id, providerName: provider.name };
  return { ...target, ...names, spareKeys: [], tools: true, price: null, ownKey: false };
}
