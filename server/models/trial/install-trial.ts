import { eq, ne, sql } from "drizzle-orm";
import { models, processes, providers } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { TroupeError } from "../../errors.ts";
import { lockInstallation } from "../../installation/open-installation.ts";
import { logFailure } from "../../log-failure.ts";
import { allLocalModels } from "../../processes/local-models.ts";
import type { Caller, Services } from "../../services.ts";
import { insertConnection } from "../catalogue/edit-providers.ts";
import { entriesOf, loadCatalogue } from "../catalogue/load-catalogue.ts";
import { defaultModelLock } from "../catalogue/model-variables.ts";
import { isTrial, TRIAL } from "./trial-model.ts";

export async function describeTrial(caller: Caller) {
  requireOwner(caller.actor);
  const { config } = caller;
  // Read first, so that an installation which ends meanwhile is never seen as neither running nor done.
  const states = (await allLocalModels(caller)).flatMap(({ trial }) => trial ?? []);
  const receivedBytes = states.find((state) => state.receivedBytes !== null)?.receivedBytes ?? null;
  const attempts = states.flatMap(({ installing }) => installing ?? []);
  const installing = attempts.find(({ problem }) => !problem) ?? attempts[0];
  const entries = entriesOf(await loadCatalogue(caller));
  const added = entries.some(({ provider }) => isTrial(provider.access));
  return {
    added,
    downloaded: states.some(({ downloaded }) => downloaded),
    busy: receivedBytes !== null || Boolean(installing && !installing.problem && !added),
    megabytesReceived:
      receivedBytes === null ? null : Math.min(TRIAL.megabytes, Math.floor(receivedBytes / 1e6)),
    problem: (added ? states[0]?.installing : installing)?.problem ?? null,
    /** As the first model it would become the default, which these variables describe as another. */
    lockedBy: entries.length === 0 ? defaultModelLock(config) : null,
  };
}

/** Returns at once. The model joins the catalogue when it has been downloaded and has loaded. */
export async function installTrial(caller: Caller) {
  const { lockedBy, busy } = await describeTrial(caller);
  if (lockedBy)
    throw new TroupeError(
      "forbidden",
      `${lockedBy} describes the first model. Unset it to use the trial model.`,
    );
  const { trialModel, log } = caller;
  if (busy || (trialModel.installing && !trialModel.installing.problem)) return;
  const installing: { problem?: string } = {};
  trialModel.installing = installing;
  caller.process.heartbeat.ring();
  trialModel
    .prepare(() => addToCatalogue(caller))
    .then(
      () => {
        if (trialModel.installing === installing) trialModel.installing = undefined;
      },
      (error) => {
        const explained = error instanceof TroupeError;
        if (!explained && error?.name !== "AbortError") logFailure(log, "Adding the trial model", error);
        installing.problem = explained
          ? error.message
          : "Something went wrong in Troupe. Its log has the details.";
      },
    )
    .finally(caller.process.heartbeat.ring);
}

/** Stops a download, and frees the disk, in every process. */
export async function discardTrial(caller: Caller) {
  if ((await describeTrial(caller)).added) {
    throw new TroupeError("conflict", "The trial model is still among your models. Remove it there first.");
  }
  caller.trialModel.installing = undefined;
  await caller.db
    .update(processes)
    .set({ trialDiscards: sql`${processes.trialDiscards} + 1` })
    .where(ne(processes.id, caller.process.id));
  await caller.events.publish(caller.db, "processes");
  await caller.trialModel.discard();
}

const addToCatalogue = (services: Services) =>
  services.db.transaction(async (tx) => {
    await lockInstallation(tx);
    const { name, providerName, address, contextWindow, maxOutputTokens } = TRIAL;
    const isOurs = eq(providers.baseUrl, address);
    const there = await tx
      .select()
      .from(models)
      .innerJoin(providers, eq(providers.id, models.providerId))
      .where(isOurs);
    if (there.length > 0) return;
    // A connection whose model was removed.
    await tx.delete(providers).where(isOurs);
    await insertConnection(tx, services, {
      provider: { name: providerName, kind: "openai-compatible", baseUrl: address },
      model: {
        name,
        contextWindow,
        maxOutputTokens,
        vision: false,
        tools: false,
        price: { input: 0, output: 0 },
      },
    });
  });
