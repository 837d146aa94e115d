import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { loadConfig } from "../../cli/environment/load-config.ts";
import { wire } from "../../cli/wire.ts";
import type { Database } from "../../db/database.ts";
import { spaces } from "../../db/schema/index.ts";
import { found } from "../../server/errors.ts";
import { reachOfConversation } from "../../server/memory/audience/reach.ts";
import type { Services } from "../../server/services.ts";
import { loadCascade } from "../../server/settings/load-cascade.ts";

/** A data folder for nothing but the embedding model, so that it is downloaded once. */
export const MODEL_CACHE = join(tmpdir(), "troupe-model-cache");

/** Troupe's services on a database, with the default embedding model and nothing running in the background until `start`. */
export async function openBench(database: Database, variables: Record<string, string> = {}) {
  mkdirSync(MODEL_CACHE, { recursive: true });
  const config = loadConfig(
    { TROUPE_DATA_DIR: MODEL_CACHE, HF_ENDPOINT: process.env.HF_ENDPOINT, ...variables },
    MODEL_CACHE,
  );
  const troupe = await wire({
    config,
    database,
    secret: "a secret for benchmarks",
    log: pino({ level: "warn" }),
  });
  return {
    services: troupe.services,
    web: troupe.web,
    start: troupe.start,
    async [Symbol.asyncDispose]() {
      await troupe.stop();
      await database.close();
    },
  };
}

export async function reachIn({ db }: Services, spaceId: string, channelId: string | null = null) {
  return reachOfConversation(db, { spaceId, channelId, personId: null }, await loadCascade(db, { spaceId }));
}

export async function addSpace({ db }: Services, name: string) {
  return found(await db.insert(spaces).values({ name, status: "accepted" }).returning(), "space").id;
}
