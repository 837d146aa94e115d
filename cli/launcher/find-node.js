import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const OLDEST_MAJOR = 24;

/** The Node that Troupe runs on: the one among its dependencies, or else this one if it is new enough. */
export function findNode() {
  const manifest = createRequire(import.meta.url).resolve("node/package.json");
  const bundled = join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin.node);
  if (existsSync(bundled)) return realpathSync(bundled);
  if (Number.parseInt(process.versions.node, 10) >= OLDEST_MAJOR) return process.execPath;
  throw new Error(
    `Troupe's own copy of Node is missing, because install scripts are off. Run "npm rebuild node --ignore-scripts=false", or use Node ${OLDEST_MAJOR}.`,
  );
}
