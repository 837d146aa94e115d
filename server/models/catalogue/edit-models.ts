import { and, eq } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { models } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { TroupeError, unconflicted } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { writeLayer } from "../../settings/edit-settings.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { defaultReplyTokens, type ModelFields } from "./catalogue-schemas.ts";
import { findModel, findProvider } from "./load-catalogue.ts";
import { defaultModelLock } from "./model-variables.ts";

export async function addModel(caller: Caller, input: { providerId: string; model: ModelFields }) {
  requireOwner(caller.actor);
  await findProvider(caller, input.providerId);
  return { modelId: await caller.db.transaction((tx) => insertModel(tx, input.providerId, input.model)) };
}

export async function updateModel(
  caller: Caller,
  input: { id: string; version: number; model: ModelFields },
) {
  requireOwner(caller.actor);
  const { provider, model } = await findModel(caller, input.id);
  if (provider.models.some((other) => other.id !== model.id && other.name === input.model.name)) {
    throw alreadyAdded(input.model);
  }
  const variables = model.isDefault ? caller.config.model : {};
  const updated = await caller.db
    .update(models)
    .set({
      ...withReplyLimit(input.model),
      ...(variables.id && { name: undefined }),
      ...(variables.contextWindow && { contextWindow: undefined }),
      version: input.version + 1,
    })
    .where(and(eq(models.id, input.id), eq(models.version, input.version)))
    .returning({ version: models.version });
  return unconflicted(updated, model.name);
}

export async function removeModel(caller: Caller, { id }: { id: string }) {
  requireOwner(caller.actor);
  const { model } = await findModel(caller, id);
  if (model.isDefault) await refuseIfDefaultIsNeeded(caller, 1);
  await caller.db.delete(models).where(eq(models.id, id));
}

/** The default model may go only with the last of the models: otherwise the owner names its successor. */
export async function refuseIfDefaultIsNeeded({ db, config }: Caller, modelsGoing: number) {
  const variable = defaultModelLock(config);
  if (variable) throw new TroupeError("forbidden", `${variable} sets this model. Unset it first.`);
  if ((await db.$count(models)) > modelsGoing) {
    throw new TroupeError("conflict", "This is the default model. Make another one the default first.");
  }
}

/** The first model becomes the installation's default. */
export async function insertModel(tx: Tx, providerId: string, fields: ModelFields) {
  const [model] = await tx
    .insert(models)
    .values({ ...withReplyLimit(fields), providerId })
    .onConflictDoNothing()
    .returning({ id: models.id });
  if (!model) throw alreadyAdded(fields);
  if (!(await loadCascade(tx, {})).values.modelId) {
    await writeLayer(tx, { scope: {}, set: { modelId: model.id }, unset: [] });
  }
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
