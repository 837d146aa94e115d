import { requireOwner } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";
import type { Scope } from "../../settings/settings-schema.ts";
import { loadCatalogue } from "./load-catalogue.ts";
import { defaultModelLock, modelLocks } from "./model-variables.ts";

/** Keys are write-only: this says whether there is one, and no more. */
export async function listProviders(caller: Caller) {
  requireOwner(caller.actor);
  const { provider, url, id, contextWindow } = caller.config.model;
  return {
    providers: (await loadCatalogue(caller)).map(({ access, stored: _, ...provider }) => ({
      ...provider,
      kind: access.kind,
      baseUrl: access.baseUrl ?? "",
      hasKey: Boolean(access.apiKey),
    })),
    /** These apply to the default model and its connection, or to the first one that is made. */
    locks: modelLocks(caller.config),
    lockedValues: { kind: provider, baseUrl: url, name: id, contextWindow },
    defaultLockedBy: defaultModelLock(caller.config),
  };
}

/** What an admin may pick from. */
export async function listModelChoices(caller: Caller, scope: Scope) {
  requireScopeAdmin(caller.actor, scope);
  return (await loadCatalogue(caller)).flatMap((provider) =>
    provider.models.map(({ id, name }) => ({ id, name, providerName: provider.name })),
  );
}
