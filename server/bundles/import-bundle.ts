import { eq, TransactionRollbackError } from "drizzle-orm";
import { budgets, spaces } from "../../db/schema/index.ts";
import { record } from "../audit/record.ts";
import type { ImportOptions } from "../imports/import-schema.ts";
import { openTallies } from "../models/budgets/gauges.ts";
import type { Caller } from "../services.ts";
import type { Space } from "../spaces/find-space.ts";
import { excerpt } from "../text.ts";
import type { BundleJob } from "./bundle-job.ts";
import type { Bundle, Manifest } from "./bundle-schema.ts";
import { presentChannels } from "./collect-settings.ts";
import { matchModels } from "./match-models.ts";
import { matchPlaces } from "./match-places.ts";
import { matchRoles } from "./match-roles.ts";
import { pairPersonas } from "./pair-personas.ts";
import { type Plan, tallyOf, VERDICT_NAMES } from "./plan.ts";
import { preparePictures } from "./prepare-pictures.ts";
import { serverModels } from "./server-models.ts";
import { attachBooks, storeBooks } from "./store-books.ts";
import { storeExpressions } from "./store-expressions.ts";
import { storeLabels } from "./store-labels.ts";
import { storeLimits } from "./store-limits.ts";
import { storePersonas } from "./store-personas.ts";
import { storePresets } from "./store-presets.ts";
import { storePrompts } from "./store-prompts.ts";
import { storeSettings } from "./store-settings.ts";
import { storeToolRules } from "./store-tool-rules.ts";

export interface BundleImport {
  space: Space;
  bundle: Bundle;
  options: ImportOptions;
  /** Does all of it and rolls it back, so that a preview cannot differ from the import. */
  rehearse: boolean;
  signal: AbortSignal;
}

/** Stores all of a server's configuration that fits here, or on a failure none of it. Access has been checked. */
export async function importBundle(
  caller: Caller,
  { space, bundle, options, rehearse, signal }: BundleImport,
) {
  const { db, actor } = caller;
  const pictures = await preparePictures(bundle, signal);
  const roles = await matchRoles(caller, space, bundle, signal);
  const models = await serverModels(caller, space);
  const plan: Plan = { steps: [], cautions: [] };
  const remarks = new Set<string>();

  try {
    await db.transaction(async (tx) => {
      // Imports into one server take turns, or both would add what neither has found.
      await tx.select().from(spaces).where(eq(spaces.id, space.id)).for("no key update");
      const samePlatform = bundle.server.platform === space.platform;
      const job: BundleJob = {
        ...{ tx, actor, space, options, caller, bundle, pictures, roles },
        places: matchPlaces(bundle.channels, await presentChannels(tx, space.id), { samePlatform }),
        modelIds: new Map(),
        personaIds: new Map(),
        presetIds: new Map(),
        bookIds: new Map(),
        did: (text) => remarks.add(text),
        changed: (text) => remarks.add(text),
        step: (verdict, subject, ...details) => plan.steps.push({ verdict, subject, details }),
        caution: (text) => plan.cautions.includes(text) || plan.cautions.push(text),
      };
      await storeAll(job, models);
      if (rehearse) tx.rollback();
      await audit(job, plan);
    });
  } catch (error) {
    if (!(error instanceof TransactionRollbackError)) throw error;
  }
  if (!rehearse && bundle.limits.length > 0) await openTallies(db, eq(budgets.spaceId, space.id));
  return { plan, remarks: [...remarks] };
}

/** Each part needs the ids that those before it have found. */
async function storeAll(job: BundleJob, models: Manifest["models"]) {
  const { problem } = job.roles;
  if (problem)
    job.caution(`This server's roles could not be looked up. ${problem} Then import the file again.`);
  matchModels(job, models);
  const pairs = await pairPersonas(job);
  const cast = pairs.map(({ item }) => item);
  await storePresets(job, cast);
  const books = await storeBooks(job, cast);
  await storePersonas(job, pairs);
  await attachBooks(job, books);
  await storeExpressions(job);
  await storeLabels(job);
  await storeSettings(job);
  await storeToolRules(job);
  await storeLimits(job);
  await storePrompts(job);
}

async function audit({ tx, actor, space, bundle }: BundleJob, plan: Plan) {
  const changes = plan.steps
    // Settings have entries of their own.
    .filter(
      ({ verdict, subject }) =>
        (verdict === "added" || verdict === "changed") && !subject.startsWith("Settings of"),
    )
    .map(({ verdict, subject, details }) => ({
      label: subject,
      from: verdict === "added" ? "None" : "As it was",
      to: excerpt(details.join(" "), 300) || VERDICT_NAMES[verdict],
    }));
  const summary = `imported the configuration of ${bundle.server.name} (${tallyOf(plan)})`;
  await record(tx, actor, { action: "settings", spaceId: space.id, summary, changes });
}
