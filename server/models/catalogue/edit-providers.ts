import { and, eq } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { providers } from "../../../db/schema/index.ts";
import { found, TroupeError, unconflicted } from "../../errors.ts";
import { lockInstallation } from "../../installation/open-installation.ts";
import type { Caller, Services } from "../../services.ts";
import { requireScopeAdmin, writeLayer } from "../../settings/edit-settings.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { PROVIDER_PRESETS } from "../provider-presets.ts";
import { closeBreaker } from "../routing/breaker.ts";
import { isAmong } from "./addresses.ts";
import type { ModelFields, ProviderFields } from "./catalogue-schemas.ts";
import { deleteModels, insertModel, lacksProperDefault, refuseIfDefaultIsNeeded } from "./edit-models.ts";
import { loadCatalogue } from "./load-catalogue.ts";
import { findManagedProvider } from "./managed.ts";
import { accessWithVariables, defaultModelLock, sameDestination } from "./model-variables.ts";
import { lookUpModel } from "./price-library.ts";
import { accessOf, requireOpenAddress, spareKeysOf } from "./provider-keys.ts";

interface Connection {
  /** The server that brings its own key. Left out, the connection is the owner's. */
  spaceId?: string | null;
  provider: ProviderFields;
  model: ModelFields;
}

/** Adds a provider with its first model. A server that has not picked a model starts to use its own. */
export async function connectProvider(caller: Caller, input: Connection) {
  const scope = { spaceId: input.spaceId };
  requireScopeAdmin(caller.actor, scope);
  if (scope.spaceId) requireOpenAddress(await loadCatalogue(caller), accessOf(input.provider));
  return caller.db.transaction(async (tx) => {
    const { space, layers } = await loadCascade(tx, scope);
    const made = await insertConnection(tx, caller, input);
    if (space && !layers.at(-1)?.values.modelId) {
      await writeLayer(tx, { scope, set: { modelId: made.modelId }, unset: [] });
    }
    return made;
  });
}

export async function updateProvider(
  caller: Caller,
  input: { id: string; version: number; provider: ProviderFields },
) {
  const { db, config, vault } = caller;
  const saved = await findManagedProvider(caller, input.id);
  const { stored, holdsDefault, name, spaceId } = saved;
  // A locked field shows its variable's value, which must not replace the stored one.
  const variables = holdsDefault ? config.model : {};
  const access = accessOf(
    {
      kind: variables.provider ? stored.kind : input.provider.kind,
      baseUrl: variables.url ? (stored.baseUrl ?? "") : input.provider.baseUrl,
      key: variables.key ? undefined : input.provider.key,
    },
    stored,
  );
  if (spaceId) requireOpenAddress(await loadCatalogue(caller), access);
  const spareKeys = spareKeysOf(input.provider.spareKeys, access, saved);
  const { kind, baseUrl, apiKey } = access;
  const reached = holdsDefault ? accessWithVariables(config, access) : access;
  const addsKeys = spareKeys.some((key) => !saved.storedSpareKeys.includes(key));
  if (
    (addsKeys && !sameDestination(access, reached)) ||
    (input.provider.offered && !isAmong([access], reached))
  ) {
    throw new TroupeError(
      "invalid",
      "The TROUPE_MODEL variables have moved this connection from the address that it was saved with. Connect that provider anew to offer it or to give it spare keys.",
    );
  }
  const updated = await db
    .update(providers)
    .set({
      name: input.provider.name,
      kind,
      baseUrl,
      encryptedKey: apiKey && vault.encrypt(apiKey),
      encryptedSpareKeys: spareKeys.map((key) => vault.encrypt(key)),
      offered: !spaceId && (input.provider.offered ?? saved.offered),
      version: input.version + 1,
    })
    .where(and(eq(providers.id, input.id), eq(providers.version, input.version)))
    .returning({ version: providers.version });
  // The edit may well be the remedy.
  if (updated.length > 0) await closeBreaker(db, input.id);
  return unconflicted(updated, name);
}

export async function removeProvider(caller: Caller, { id }: { id: string }) {
  const { holdsDefault, models } = await findManagedProvider(caller, id);
  if (holdsDefault) await refuseIfDefaultIsNeeded(caller, models.length);
  return caller.db.transaction(async (tx) => {
    const result = await deleteModels(
      tx,
      models.map((model) => model.id),
    );
    await tx.delete(providers).where(eq(providers.id, id));
    return result;
  });
}

/** Gives an installation that has no model the one that its variables describe, if they are complete. */
export async function applyModelVariables(services: Services) {
  const { provider: kind = "openai-compatible", url = "", id, contextWindow } = services.config.model;
  if (!id || (kind === "openai-compatible" && !url)) {
    const variable = defaultModelLock(services.config);
    if (!variable || (await loadCascade(services.db, {})).values.modelId) return;
    const missing = id ? "TROUPE_MODEL_URL" : "TROUPE_MODEL";
    return services.log.warn(
      `${variable} is set, but ${missing} is not. Set it, or finish on the Models page.`,
    );
  }
  const preset = PROVIDER_PRESETS.find((preset) => preset.kind === kind && (!url || preset.baseUrl === url));
  const hosted = kind !== "openai-compatible";
  const known = await lookUpModel({ kind, baseUrl: url }, id);

  await services.db.transaction(async (tx) => {
    await lockInstallation(tx);
    if (!(await lacksProperDefault(tx))) return;
    await insertConnection(tx, services, {
      provider: { name: preset?.label ?? new URL(url).host, kind, baseUrl: url },
      model: {
        name: id,
        contextWindow:
          contextWindow ?? known.contextWindow ?? preset?.defaultContextWindow ?? (hosted ? 128_000 : 8192),
        vision: hosted,
      },
    });
  });
}

export async function insertConnection(
  tx: Tx,
  services: Services,
  { spaceId = null, provider, model }: Connection,
) {
  const { vault } = services;
  const access = accessOf(provider);
  const inserted = await tx
    .insert(providers)
    .values({
      spaceId,
      name: provider.name,
      kind: access.kind,
      baseUrl: access.baseUrl,
      encryptedKey: access.apiKey && vault.encrypt(access.apiKey),
      encryptedSpareKeys: spareKeysOf(provider.spareKeys, access).map((key) => vault.encrypt(key)),
      offered: !spaceId && provider.offered,
    })
    .returning({ id: providers.id });
  const { id } = found(inserted, "connection");
  return { providerId: id, modelId: await insertModel(tx, services, { id, spaceId, access }, model) };
}
