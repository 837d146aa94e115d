import { and, eq } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { providers } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { found, TroupeError, unconflicted } from "../../errors.ts";
import { lockInstallation } from "../../installation/open-installation.ts";
import type { Caller, Services } from "../../services.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import type { ProviderAccess } from "../model-target.ts";
import { PROVIDER_PRESETS } from "../provider-presets.ts";
import type { AccessFields, ModelFields, ProviderFields } from "./catalogue-schemas.ts";
import { insertModel, refuseIfDefaultIsNeeded } from "./edit-models.ts";
import { findProvider } from "./load-catalogue.ts";
import { defaultModelLock, sameDestination } from "./model-variables.ts";

interface Connection {
  provider: ProviderFields;
  model: ModelFields;
}

/** Adds a provider with its first model. */
export async function connectProvider(caller: Caller, input: Connection) {
  requireOwner(caller.actor);
  return caller.db.transaction((tx) => insertConnection(tx, caller, input));
}

export async function updateProvider(
  caller: Caller,
  input: { id: string; version: number; provider: ProviderFields },
) {
  const { db, actor, config, vault } = caller;
  requireOwner(actor);
  const { stored, holdsDefault, name } = await findProvider(caller, input.id);
  // A locked field shows its variable's value, which must not replace the stored one.
  const variables = holdsDefault ? config.model : {};
  const { kind, baseUrl, apiKey } = accessOf(
    {
      kind: variables.provider ? stored.kind : input.provider.kind,
      baseUrl: variables.url ? (stored.baseUrl ?? "") : input.provider.baseUrl,
      key: variables.key ? undefined : input.provider.key,
    },
    stored,
  );
  const updated = await db
    .update(providers)
    .set({
      name: input.provider.name,
      kind,
      baseUrl,
      encryptedKey: apiKey && vault.encrypt(apiKey),
      version: input.version + 1,
    })
    .where(and(eq(providers.id, input.id), eq(providers.version, input.version)))
    .returning({ version: providers.version });
  return unconflicted(updated, name);
}

export async function removeProvider(caller: Caller, { id }: { id: string }) {
  requireOwner(caller.actor);
  const provider = await findProvider(caller, id);
  if (provider.holdsDefault) await refuseIfDefaultIsNeeded(caller, provider.models.length);
  await caller.db.delete(providers).where(eq(providers.id, id));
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

  await services.db.transaction(async (tx) => {
    await lockInstallation(tx);
    if ((await loadCascade(tx, {})).values.modelId) return;
    await insertConnection(tx, services, {
      provider: { name: preset?.label ?? new URL(url).host, kind, baseUrl: url },
      model: {
        name: id,
        contextWindow: contextWindow ?? preset?.defaultContextWindow ?? (hosted ? 128_000 : 8192),
        vision: hosted,
      },
    });
  });
}

/** What a form describes, with the stored key if the form leaves the key alone. */
export function accessOf(fields: AccessFields, stored?: ProviderAccess): ProviderAccess {
  const destination = { kind: fields.kind, baseUrl: fields.baseUrl || null };
  if (fields.kind === "openai-compatible" && !fields.baseUrl) {
    throw new TroupeError("invalid", "Enter the server's address, such as http://localhost:11434/v1.");
  }
  if (fields.key !== undefined || !stored?.apiKey) return { ...destination, apiKey: fields.key || null };
  if (sameDestination(stored, destination)) return { ...destination, apiKey: stored.apiKey };
  throw new TroupeError(
    "invalid",
    "The saved key is never sent to a new address. Enter the key for this one.",
  );
}

async function insertConnection(tx: Tx, { vault }: Services, { provider, model }: Connection) {
  const { kind, baseUrl, apiKey } = accessOf(provider);
  const inserted = await tx
    .insert(providers)
    .values({ name: provider.name, kind, baseUrl, encryptedKey: apiKey && vault.encrypt(apiKey) })
    .returning({ id: providers.id });
  const providerId = found(inserted, "connection").id;
  return { providerId, modelId: await insertModel(tx, providerId, model) };
}
