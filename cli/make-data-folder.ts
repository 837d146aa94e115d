import { existsSync, mkdirSync } from "node:fs";
import type { Config } from "../server/config.ts";

/** Importing may be the first thing that someone does. In the wrong folder it is a mistake, so it is said. */
export function makeDataFolder({ databaseUrl, dataDir }: Config) {
  if (databaseUrl || existsSync(dataDir)) return;
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  console.error(`There was no data folder, so one was made at ${dataDir}.`);
}
