import { Writable } from "node:stream";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { wire } from "../../cli/wire.ts";
import type { Database } from "../../db/database.ts";
import type { Config } from "../../server/config.ts";
import { superviseBot } from "../../server/platforms/supervise-bot.ts";

interface Installation {
  database: Database;
  config: Config;
  logged: string[];
}

/** One more gateway on a test's database. `cutOff` makes it lose the database, which to the others is its death. */
export async function startGateway({ database, config, logged }: Installation) {
  let isCutOff = false;
  const db = new Proxy(database.db, {
    get(target, key) {
      const value = Reflect.get(target, key);
      if (typeof value !== "function") return value;
      return (...args: unknown[]) => {
        if (isCutOff) throw Object.assign(new Error("The network is down"), { code: "ECONNREFUSED" });
        return value.apply(target, args);
      };
    },
  });
  const log = pino(
    { level: "warn" },
    new Writable({ write: (line, _, done) => done(void logged.push(String(line))) }),
  );
  const { services } = await wire({
    config,
    database: { ...database, db },
    secret: "a secret for tests alone",
    log,
  });
  await services.queue.start();
  const shutdown = new AbortController();
  const running = services.platforms.all.map(({ platform }) =>
    superviseBot(services, platform, shutdown.signal),
  );

  async function stop() {
    if (shutdown.signal.aborted) return;
    shutdown.abort();
    await Promise.all(running);
    await services.queue.stop();
  }
  onTestFinished(stop);
  return {
    services,
    stop,
    cutOff(cut = true) {
      isCutOff = cut;
    },
  };
}
