// Everything in this folder is plain JavaScript that runs on Node 20 before anything is installed.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The package's folder, whether this file runs from the source or from `dist/`. */
export const ROOT = dirname(createRequire(import.meta.url).resolve("troupe/package.json"));

/** A clone installs and builds for itself. An installed package has no source, and arrives built. */
export const IS_CLONE = existsSync(join(ROOT, "cli/main.ts"));
