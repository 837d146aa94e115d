import { and, eq, inArray, isNotNull } from "drizzle-orm";
import { expressions } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import { findLabeller, noVision } from "../models/routing/load-route.ts";
import type { Caller, Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { presentIn, type StoredExpression } from "./collection.ts";
import { hasPicture } from "./eligibility.ts";

export const findVisionModel = async (services: Services, spaceId: string) =>
  findLabeller(services, await loadCascade(services.db, { spaceId }));

export const wantsLabel = (row: StoredExpression) =>
  row.enabled && hasPicture(row) && !(row.emotion && row.description);

/** Null if there is no round, under way or ended. */
export function progressOf(rows: readonly Pick<StoredExpression, "labelling">[]) {
  const count = (state: StoredExpression["labelling"]) =>
    rows.filter((row) => row.labelling === state).length;
  const total = rows.length - count(null);
  return total > 0
    ? { total, waiting: count("waiting"), done: count("done"), failed: count("failed") }
    : null;
}

/** Queues those that lack a label, or just those of `ids`. They join the round that is under way, if one is. */
export async function startLabelling(caller: Caller, { spaceId, ids }: { spaceId: string; ids?: string[] }) {
  const { db, actor, events } = caller;
  requireRole(actor, spaceId, "admin");
  if (!(await findVisionModel(caller, spaceId))) throw noVision();

  return db.transaction(async (tx) => {
    const rows = await tx.select().from(expressions).where(presentIn(spaceId));
    const queued = rows
      .filter((row) => wantsLabel(row) && (ids?.includes(row.id) ?? true))
      .map(({ id }) => id);
    if (!progressOf(rows)?.waiting)
      await tx.update(expressions).set({ labelling: null }).where(inRound(spaceId));
    await tx
      .update(expressions)
      .set({ labelling: "waiting", labelProblem: null })
      .where(inArray(expressions.id, queued));
    await events.publish(tx, "labels");
    return { queued: queued.length };
  });
}

/** Cancels the round, or puts an ended one away. The labels so far stay. */
export async function stopLabelling({ db, actor, events }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "admin");
  await db.update(expressions).set({ labelling: null }).where(inRound(spaceId));
  await events.publish(db, "labels");
}

const inRound = (spaceId: string) => and(eq(expressions.spaceId, spaceId), isNotNull(expressions.labelling));
