import { and, eq, sql } from "drizzle-orm";
import { isOutage } from "../../db/is-outage.ts";
import { expressions } from "../../db/schema/index.ts";
import { createAlarm, pause } from "../alarm.ts";
import { TroupeError } from "../errors.ts";
import { logFailure } from "../log-failure.ts";
import { BudgetError } from "../models/budgets/budget-error.ts";
import { ModelError } from "../models/model-error.ts";
import { loadBackgroundRoute } from "../models/routing/load-route.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { askForLabel } from "./ask-for-label.ts";
import type { StoredExpression } from "./collection.ts";
import { wantsLabel } from "./labelling.ts";
import { loadPicture } from "./load-picture.ts";

const RETRY_MS = 5000;
const MAX_WAIT_MS = 60_000;
const MAX_TRIES = 4;

const isWaiting = eq(expressions.labelling, "waiting");
const stillWaiting = (row: StoredExpression) => and(eq(expressions.id, row.id), isWaiting);

/** Labels what is waiting, one at a time. The queue is the table itself, so a restart goes on where this stopped. */
export async function labelExpressions(services: Services, shutdown: AbortSignal) {
  const { db, events, log } = services;
  const alarm = createAlarm();
  const unsubscribe = events.subscribe("labels", alarm.ring);
  while (!shutdown.aborted) {
    try {
      const [next] = await db.select().from(expressions).where(isWaiting).orderBy(expressions.seq).limit(1);
      if (next) await labelUnlessCancelled(services, next, shutdown);
      else await alarm.wait(Number.POSITIVE_INFINITY, shutdown);
    } catch (error) {
      logFailure(log, "Labelling stickers", error);
      await pause(RETRY_MS, shutdown);
    }
  }
  unsubscribe();
}

async function labelUnlessCancelled(services: Services, row: StoredExpression, shutdown: AbortSignal) {
  const { db, events, log } = services;
  const cancel = new AbortController();
  const signal = AbortSignal.any([shutdown, cancel.signal]);
  const unsubscribe = events.subscribe("labels", () => {
    db.$count(expressions, stillWaiting(row)).then(
      (count) => count === 0 && cancel.abort(),
      (error) => logFailure(log, "Labelling stickers", error),
    );
  });
  try {
    const label = wantsLabel(row) ? await findLabel(services, row, signal) : null;
    const { emotion, description } = expressions;
    // Only blanks are filled, and in one statement, so that what a person types meanwhile wins.
    const filled = label && {
      emotion: sql`coalesce(nullif(${emotion}, ''), ${label.emotion})`,
      description: sql`coalesce(nullif(${description}, ''), ${label.description})`,
      labelledByModel: sql`${emotion} = '' or ${description} = ''`,
    };
    await db
      .update(expressions)
      .set({ ...filled, labelling: "done" })
      .where(stillWaiting(row));
  } catch (error) {
    if (isOutage(error)) throw error;
    if (!signal.aborted) await recordFailure(services, row, error);
  } finally {
    unsubscribe();
  }
}

async function findLabel(services: Services, row: StoredExpression, signal: AbortSignal) {
  const payer = { spaceId: row.spaceId };
  const route = await loadBackgroundRoute(services, await loadCascade(services.db, payer), "label");
  const account = { services, route, payer, purpose: "label" } as const;
  const { content } = await loadPicture(services, row, signal);
  for (let tries = 1; ; tries++) {
    try {
      return await askForLabel(account, { name: row.name, picture: content }, signal);
    } catch (error) {
      if (!(error instanceof ModelError && error.retryable) || tries === MAX_TRIES) throw error;
      await pause(Math.min(error.retryAfterMs ?? RETRY_MS * tries, MAX_WAIT_MS), signal);
      signal.throwIfAborted();
    }
  }
}

async function recordFailure({ db, log }: Services, row: StoredExpression, error: unknown) {
  const explained = error instanceof TroupeError;
  if (!explained) logFailure(log, "Labelling a sticker", error);
  // A provider that is down or refuses its key would do the same for each of the rest.
  const hitsAll = error instanceof BudgetError || (error instanceof ModelError && error.kind !== "rejected");
  await db
    .update(expressions)
    .set({
      labelling: "failed",
      labelProblem: explained ? error.message : "Something went wrong in Troupe. Its log has the details.",
    })
    .where(hitsAll ? and(eq(expressions.spaceId, row.spaceId), isWaiting) : stillWaiting(row));
}
