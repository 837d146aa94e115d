import { searchIndex } from "../../../db/schema/index.ts";
import { loadCatalogue } from "../../models/catalogue/load-catalogue.ts";
import { lookUpModel } from "../../models/catalogue/price-library.ts";
import type { ProviderAccess } from "../../models/model-target.ts";
import type { Price } from "../../models/price.ts";
import type { Services } from "../../services.ts";

/** What the owner entered, in dollars for a million tokens, or else what the price library says. */
export async function embeddingPrice(provider: ProviderAccess, modelId: string, entered: number | null) {
  const input = entered ?? (await lookUpModel(provider, modelId)).price?.input;
  if (input === undefined) return null;
  return { input, output: 0, cacheRead: input, cacheWrite: input } satisfies Price;
}

/** The name of the embedding model, if it is a provider's and has no price. */
export async function unpricedEmbeddings(services: Services) {
  const [index] = await services.db.select().from(searchIndex);
  if (services.config.embeddings || index?.choice !== "provider" || !index.providerModel) return null;
  const provider = (await loadCatalogue(services)).find(({ id }) => id === index.providerId);
  if (!provider || (await embeddingPrice(provider.access, index.providerModel, index.providerPrice)))
    return null;
  return index.providerModel;
}
