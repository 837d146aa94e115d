import type { Caller } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import type { Scope } from "../../settings/settings-schema.ts";
import { findSpace } from "../../spaces/find-space.ts";
import { entriesOf, loadCatalogue, openAddresses } from "./load-catalogue.ts";
import { priceOf } from "./model-price.ts";
import { defaultModelLock, modelLocks } from "./model-variables.ts";
import { mayUse } from "./usable-models.ts";

/** The owner's connections, or a server's own. Keys are write-only: this says how many there are, and no more. */
export async function listProviders(caller: Caller, { spaceId = null }: Pick<Scope, "spaceId"> = {}) {
  requireScopeAdmin(caller.actor, { spaceId });
  const { values } = await loadCascade(caller.db, { spaceId });
  const catalogue = await loadCatalogue(caller, spaceId);
  const config = spaceId ? { ...caller.config, model: {} } : caller.config;
  const { provider, url, id, contextWindow } = config.model;
  const listed = catalogue
    .filter((one) => one.spaceId === spaceId)
    .map(async ({ id, name, version, holdsDefault, offered, barred, access, storedSpareKeys, models }) => ({
      ...{ id, name, version, holdsDefault, offered, barred },
      kind: access.kind,
      baseUrl: access.baseUrl ?? "",
      hasKey: Boolean(access.apiKey),
      spareKeyCount: storedSpareKeys.length,
      models: await Promise.all(
        models.map(async (model) => ({
          ...model,
          isDefault: model.id === values.modelId,
          price: await priceOf(access, model),
        })),
      ),
    }));
  return {
    spaceId,
    providers: await Promise.all(listed),
    /** All that a server's own connection may point at. The owner's may point anywhere. */
    addresses: spaceId ? openAddresses(catalogue) : null,
    /** These apply to the default model and its connection, or to the first one that is made. */
    locks: modelLocks(config),
    lockedValues: { kind: provider, baseUrl: url, name: id, contextWindow },
    defaultLockedBy: defaultModelLock(config),
  };
}

/** What an admin may pick from. */
export async function listModelChoices(caller: Caller, scope: Scope) {
  requireScopeAdmin(caller.actor, scope);
  const space = scope.spaceId ? await findSpace(caller.db, scope.spaceId) : null;
  const usable = entriesOf(await loadCatalogue(caller, space?.id)).filter((entry) => mayUse(space, entry));
  return Promise.all(
    usable.map(async ({ provider, model }) => {
      const { id, name, contextWindow, vision, tools } = model;
      const price = await priceOf(provider.access, model);
      const ownKey = provider.spaceId !== null;
      return { id, name, providerName: provider.name, contextWindow, vision, tools, price, ownKey };
    }),
  );
}
