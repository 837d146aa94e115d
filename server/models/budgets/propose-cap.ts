import { and, eq, isNotNull, isNull } from "drizzle-orm";
import { budgets } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { listModelChoices } from "../catalogue/read-models.ts";
import { costOf, toDollars } from "../price.ts";
import { fromStored } from "./limit-schema.ts";

const USUAL_REPLY = { inputTokens: 3000, outputTokens: 200, cacheReadTokens: 0, cacheWriteTokens: 0 };

export const IS_DAILY_CAP = and(
  isNull(budgets.spaceId),
  eq(budgets.scope, "everyone"),
  eq(budgets.period, "day"),
  isNotNull(budgets.hard),
);

/** For set-up. A cap in money would stop a model that has no price, and never a free one, so those get one in replies. */
export async function proposeCap(caller: Caller) {
  const { db, actor } = caller;
  requireOwner(actor);
  const { values } = await loadCascade(db, {});
  const model = (await listModelChoices(caller, {})).find(({ id }) => id === values.modelId);
  const replyCost = model?.price ? toDollars(costOf(USUAL_REPLY, model.price)) : null;
  const [saved] = await db.select().from(budgets).where(IS_DAILY_CAP).orderBy(budgets.measure).limit(1);
  const measure = saved?.measure ?? (replyCost ? "money" : "replies");
  const proposed = measure === "money" ? 5 : 1000;
  return {
    saved: saved ? { id: saved.id, version: saved.version } : null,
    measure,
    amount: saved ? fromStored(measure, saved.hard ?? 0) : proposed,
    useCheap: saved?.useCheap ?? false,
    modelName: model?.name ?? null,
    /** In dollars, for a reply of usual length. Null if the model has no price. */
    replyCost,
    timeZone: values.timeZone,
  };
}
