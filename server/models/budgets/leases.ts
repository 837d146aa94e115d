import { and, eq, inArray, sql } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";
import { isOutage } from "../../../db/is-outage.ts";
import { modelCalls } from "../../../db/schema/index.ts";
import { logFailure } from "../../log-failure.ts";
import type { Services } from "../../services.ts";

export const LEASE_MS = 20_000;
const RENEW_MS = 4000;
/** For how long a settlement is tried again while the database is away. */
const RETRIES = (15 * 60_000) / RENEW_MS;

export const LEASE_END = sql`clock_timestamp() + ${LEASE_MS}::int * interval '1 ms'`;

const held = new WeakMap<Db, { ids: Set<string>; timer: NodeJS.Timeout }>();

function renew(db: Db, ids: string[]) {
  const open = and(inArray(modelCalls.id, ids), eq(modelCalls.state, "reserved"));
  const free = db.select({ id: modelCalls.id }).from(modelCalls).where(open);
  return db
    .update(modelCalls)
    .set({ heldUntil: LEASE_END })
    .where(inArray(modelCalls.id, free.for("no key update", { skipLocked: true })));
}

/**
 * Keeps a reservation alive for as long as this process is, with one query for all that it holds. The function that it
 * returns ends that by writing the settlement. It never throws, because a reply is worth more than its record.
 */
export function keepLease({ db, log }: Services, id: string) {
  const ids = held.get(db)?.ids ?? new Set<string>();
  const beat = () => renew(db, [...ids]).catch((error) => logFailure(log, "Renewing a reservation", error));
  const timer = held.get(db)?.timer ?? setInterval(beat, RENEW_MS).unref();
  held.set(db, { ids: ids.add(id), timer });

  return async function release(write: () => Promise<unknown>, retries = RETRIES) {
    try {
      await write();
    } catch (error) {
      logFailure(log, "Recording a call’s cost", error);
      if (isOutage(error) && retries > 0) {
        setTimeout(() => release(write, retries - 1), RENEW_MS).unref();
        return;
      }
    }
    if (!ids.delete(id) || ids.size > 0) return;
    clearInterval(timer);
    held.delete(db);
  };
}
