import { Gauge, Registry } from "prom-client";
import { pause } from "../alarm.ts";
import type { Activity } from "./activity.ts";
import { countActivity } from "./count-activity.ts";
import { measureProcess } from "./measure-process.ts";

/** Prometheus gives up after 10 s, and would then learn nothing. */
const DATABASE_PATIENCE_MS = 5000;

let ofProcess: Registry | undefined;

export type Metrics = ReturnType<typeof createMetrics>;

export function createMetrics(activity: Activity) {
  const own = new Registry();
  countActivity(activity, own);
  const help = "1 if the database answered this scrape.";
  const databaseUp = new Gauge({ name: "troupe_database_up", help, registers: [own] });
  let reading: Promise<Registry | undefined> | undefined;

  return {
    /** Prometheus's text. This process's own figures are there even while `readDatabase` finds nothing. */
    async scrape(readDatabase: () => Promise<Registry | undefined>) {
      // It runs a timer, which an installation that nobody scrapes is spared.
      ofProcess ??= measureProcess();

      // Scrapes share one reading, so that they cannot pile up on a slow database.
      reading ??= readDatabase().finally(() => {
        reading = undefined;
      });
      const answered = new AbortController();
      const shared = await Promise.race([reading, pause(DATABASE_PATIENCE_MS, answered.signal)]);
      answered.abort();
      databaseUp.set(shared ? 1 : 0);
      return Registry.merge([own, ofProcess, ...(shared ? [shared] : [])]).metrics();
    },
  };
}
