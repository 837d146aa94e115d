import { asc, eq, sql } from "drizzle-orm";
import { models, providers, settings } from "../../../db/schema/index.ts";
import { type Slots, statement } from "../../../db/statement.ts";
import { found, TroupeError } from "../../errors.ts";
import type { Services } from "../../services.ts";
import type { ProviderAccess } from "../model-target.ts";
import type { RoutedModel } from "../routing/route.ts";
import { serveChat } from "../trial/serve-chat.ts";
import { isTrial } from "../trial/trial-model.ts";
import { isAmong, PUBLIC_PROVIDERS } from "./addresses.ts";
import { defaultReplyTokens } from "./catalogue-schemas.ts";
import { enteredPrice, priceOf } from "./model-price.ts";
import { accessWithVariables, sameDestination } from "./model-variables.ts";
import { visibleIn } from "./usable-models.ts";

export type Catalogue = Awaited<ReturnType<typeof loadCatalogue>>;
export type CatalogueProvider = Catalogue[number];
export type CatalogueEntry = ReturnType<typeof entriesOf>[number];

const isDefault = sql<boolean | null>`${models.id}::text =
  (select ${settings.values} ->> 'modelId' from ${settings} where ${settings.spaceId} is null)`;

const selectCatalogue = statement((db, { spaceId }: Slots<{ spaceId?: string | null }>) =>
  db
    .select({ provider: providers, model: models, isDefault })
    .from(providers)
    .leftJoin(models, eq(models.providerId, providers.id))
    .where(visibleIn(spaceId))
    .orderBy(asc(providers.createdAt), asc(models.createdAt)),
);

/**
 * The owner's providers with their models, and with `spaceId` that server's too, as calls will see them: keys
 * decrypted and variables applied.
 */
export async function loadCatalogue({ db, config, vault, trialModel }: Services, spaceId?: string | null) {
  const rows = await selectCatalogue(db, { spaceId });

  const catalogue = [...Map.groupBy(rows, (row) => row.provider.id).values()].map((group) => {
    const { kind, baseUrl, encryptedKey, encryptedSpareKeys, ...row } = found(group, "connection").provider;
    const defaultId = group.find((one) => one.isDefault)?.model?.id;
    const stored: ProviderAccess = { kind, baseUrl, apiKey: encryptedKey && vault.decrypt(encryptedKey) };
    const access = defaultId ? accessWithVariables(config, stored) : stored;
    if (isTrial(access)) access.serve = (body, signal) => serveChat(trialModel, body, signal);
    const storedSpareKeys = encryptedSpareKeys.map((key) => vault.decrypt(key));
    return {
      ...row,
      // An offer does not follow a variable to another address.
      offered: row.offered && isAmong([stored], access),
      holdsDefault: defaultId !== undefined,
      stored,
      access,
      storedSpareKeys,
      spareKeys: sameDestination(stored, access) ? storedSpareKeys : [],
      models: group
        .flatMap(({ model }) => model ?? [])
        .map(({ price, pricedAs, ...model }) => {
          const variables = model.id === defaultId ? config.model : {};
          const name = variables.id ?? model.name;
          const contextWindow = variables.contextWindow ?? model.contextWindow;
          const fits = model.maxOutputTokens <= contextWindow / 2;
          return {
            ...model,
            isDefault: model.id === defaultId,
            name,
            contextWindow,
            maxOutputTokens: fits ? model.maxOutputTokens : defaultReplyTokens(contextWindow),
            enteredPrice: enteredPrice({ price, pricedAs }, access, name),
          };
        }),
    };
  });
  // Worked out at every load, so that an offer that is withdrawn holds from the next request on.
  const open = openAddresses(catalogue);
  return catalogue.map((one) => ({ ...one, barred: one.spaceId !== null && !isAmong(open, one.access) }));
}

/** Where a server's own key may be sent. */
export const openAddresses = (
  catalogue: { name: string; spaceId: string | null; offered: boolean; access: ProviderAccess }[],
) => [
  ...PUBLIC_PROVIDERS,
  ...catalogue
    .filter(({ spaceId, offered }) => offered && !spaceId)
    .map(({ name, access: { kind, baseUrl } }) => ({ name, kind, baseUrl })),
];

export const entriesOf = (catalogue: Catalogue) =>
  catalogue.flatMap((provider) =>
    provider.models.map((model) => ({ id: model.id, spaceId: provider.spaceId, provider, model })),
  );

/** One of the owner's, or with `spaceId` one of that server's too. */
export async function findProvider(services: Services, id: string, spaceId?: string | null) {
  return found(
    (await loadCatalogue(services, spaceId)).filter((provider) => provider.id === id),
    "connection",
  );
}

/** Whoever's it is. */
export async function findModel(services: Services, id: string) {
  const owners = await services.db
    .select({ spaceId: providers.spaceId })
    .from(models)
    .innerJoin(providers, eq(providers.id, models.providerId))
    .where(eq(models.id, id));
  const all = entriesOf(await loadCatalogue(services, found(owners, "model").spaceId));
  return found(
    all.filter((entry) => entry.id === id),
    "model",
  );
}

/** It does not ask whether a server may use the model: `loadRoute` does. */
export async function toRouted({ provider, model }: CatalogueEntry): Promise<RoutedModel> {
  if (provider.barred) {
    throw new TroupeError(
      "unavailable",
      `The owner no longer lets servers use the address of ${provider.name}. An admin can choose another provider on the Models page.`,
    );
  }
  const { id, name, contextWindow, maxOutputTokens, vision, tools } = model;
  return {
    ...{ id, modelId: name, contextWindow, maxOutputTokens, vision, tools },
    provider: provider.access,
    providerId: provider.id,
    providerName: provider.name,
    spareKeys: provider.spareKeys.filter((key) => key !== provider.access.apiKey),
    price: await priceOf(provider.access, model),
    ownKey: provider.spaceId !== null,
  };
}
