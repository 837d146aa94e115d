import { and, eq, not, notExists, sql } from "drizzle-orm";
import { processes } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { IS_ALIVE } from "./live-processes.ts";

/** Makes this process the one that leads, unless a live one does. */
export function claimLead({ db, process: self }: Services) {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('troupe.lead'))`);
    const leads = eq(processes.leads, true);
    await tx
      .update(processes)
      .set({ leads: false })
      .where(and(leads, not(IS_ALIVE)));
    const claimed = await tx
      .update(processes)
      .set({ leads: true })
      .where(and(eq(processes.id, self.id), notExists(tx.select().from(processes).where(leads))))
      .returning({ id: processes.id });
    return claimed.length > 0;
  });
}

/** Runs `chores` for as long as it is told that this process leads. */
export function whileLeading(chores: (signal: AbortSignal) => Promise<unknown>, shutdown: AbortSignal) {
  let term: AbortController | undefined;
  let running: Promise<unknown> = Promise.resolve();
  return {
    update(leads: boolean) {
      if (!leads) {
        term?.abort();
        term = undefined;
      } else if (!term && !shutdown.aborted) {
        term = new AbortController();
        const signal = AbortSignal.any([shutdown, term.signal]);
        running = running.then(() => chores(signal));
      }
    },
    ended: () => running,
  };
}
