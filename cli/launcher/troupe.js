#!/usr/bin/env node
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureDependencies } from "./dependencies.js";
import { findNode } from "./find-node.js";
import { IS_CLONE, ROOT } from "./project.js";
import { exitWithCause, run } from "./run.js";

async function launch() {
  if (IS_CLONE) await ensureDependencies();
  const main = join(ROOT, IS_CLONE ? "cli/main.ts" : "dist/cli/main.js");
  const node = findNode();
  if (node === process.execPath) {
    await import(pathToFileURL(main).href);
    return;
  }
  // The channel carries nothing. It closes if this process is killed, which tells the server to stop too.
  process.exitCode = await run(node, [main, ...process.argv.slice(2)], { stdio: [0, 1, 2, "ipc"] });
}

launch().catch(exitWithCause);
