import { and, eq, inArray } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { models, providers } from "../../../db/schema/index.ts";
import { TroupeError, unconflicted } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { writeLayer } from "../../settings/edit-settings.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { TRIAL } from "../trial/trial-model.ts";
import { type Destination, pricedAs } from "./addresses.ts";
import { defaultReplyTokens, type ModelFields } from "./catalogue-schemas.ts";
import { entriesOf, loadCatalogue } from "./load-catalogue.ts";
import { findManagedModel, findManagedProvider } from "./managed.ts";
import { findModelUses, forgetModels } from "./model-uses.ts";
import { accessWithVariables, defaultModelLock } from "./model-variables.ts";

interface Holder {
  id: string;
  spaceId: string | null;
  access: Destination;
}

export async function addModel(caller: Caller, input: { providerId: string; model: ModelFields }) {
  const provider = await findManagedProvider(caller, input.providerId);
  return { modelId: await caller.db.transaction((tx) => insertModel(tx, caller, provider, input.model)) };
}

export async function updateModel(
  caller: Caller,
  input: { id: string; version: number; model: ModelFields },
) {
  const { provider, model } = await findManagedModel(caller, input.id);
  if (provider.models.some((other) => other.id !== model.id && other.name === input.model.name)) {
    throw alreadyAdded(input.model);
  }
  const variables = model.isDefault ? caller.config.model : {};
  const updated = await caller.db
    .update(models)
    .set({
      ...withReplyLimit(input.model),
      ...(input.model.price && { pricedAs: pricedAs(provider.access, variables.id ?? input.model.name) }),
      ...(variables.id && { name: undefined }),
      ...(variables.contextWindow && { contextWindow: undefined }),
      version: input.version + 1,
    })
    .where(and(eq(models.id, input.id), eq(models.version, input.version)))
    .returning({ version: models.version });
  return unconflicted(updated, model.name);
}

/** Where a model, or all of a connection's, is used. */
export async function listUses(caller: Caller, input: { modelId: string } | { providerId: string }) {
  const going =
    "modelId" in input
      ? [await findManagedModel(caller, input.modelId)]
      : (await findManagedProvider(caller, input.providerId)).models;
  return findModelUses(
    caller.db,
    going.map(({ id }) => id),
  );
}

export async function removeModel(caller: Caller, { id }: { id: string }) {
  const { model } = await findManagedModel(caller, id);
  if (model.isDefault) await refuseIfDefaultIsNeeded(caller, 1);
  return caller.db.transaction((tx) => deleteModels(tx, [id]));
}

/** Whatever named them goes back to what it inherits. */
export async function deleteModels(tx: Tx, ids: string[]) {
  const wasUsed = await findModelUses(tx, ids);
  await forgetModels(tx, ids);
  await tx.delete(models).where(inArray(models.id, ids));
  return { wasUsed };
}

/** The default model may go only with the last of the owner's: otherwise the owner names its successor. */
export async function refuseIfDefaultIsNeeded(caller: Caller, modelsGoing: number) {
  const variable = defaultModelLock(caller.config);
  if (variable) throw new TroupeError("forbidden", `${variable} sets this model. Unset it first.`);
  if (entriesOf(await loadCatalogue(caller)).length > modelsGoing) {
    throw new TroupeError("conflict", "This is the default model. Make another one the default first.");
  }
}

export async function lacksProperDefault(tx: Tx) {
  const { modelId } = (await loadCascade(tx, {})).values;
  if (!modelId) return true;
  const [holder] = await tx
    .select({ baseUrl: providers.baseUrl })
    .from(models)
    .innerJoin(providers, eq(providers.id, models.providerId))
    .where(eq(models.id, modelId));
  return holder?.baseUrl === TRIAL.address;
}

/** The owner's first model becomes the installation's default, and so does the first after the trial model. */
export async function insertModel(
  tx: Tx,
  { config }: Pick<Caller, "config">,
  holder: Holder,
  fields: ModelFields,
) {
  const becomesDefault = !holder.spaceId && (await lacksProperDefault(tx));
  const identity = becomesDefault
    ? pricedAs(
        accessWithVariables(config, { ...holder.access, apiKey: null }),
        config.model.id ?? fields.name,
      )
    : pricedAs(holder.access, fields.name);
  const [model] = await tx
    .insert(models)
    .values({ ...withReplyLimit(fields), providerId: holder.id, pricedAs: identity })
    .onConflictDoNothing()
    .returning({ id: models.id });
  if (!model) throw alreadyAdded(fields);
  if (becomesDefault) await writeLayer(tx, { scope: {}, set: { modelId: model.id }, unset: [] });
  return model.id;
}

function withReplyLimit(fields: ModelFields) {
  const maxOutputTokens = fields.maxOutputTokens ?? defaultReplyTokens(fields.contextWindow);
  if (maxOutputTokens > fields.contextWindow / 2) {
    throw new TroupeError("invalid", "The longest reply may take half the context window at most. Lower it.");
  }
  return { ...fields, maxOutputTokens };
}

const alreadyAdded = ({ name }: ModelFields) =>
  new TroupeError("conflict", `This connection already has ${name}.`);
