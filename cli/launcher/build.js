import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findNode } from "./find-node.js";
import { IS_CLONE, ROOT } from "./project.js";
import { runStep } from "./run.js";
import { sourceHash } from "./source-hash.js";

const BUILT_FROM = join(ROOT, ".next/source-hash");

/** Builds the dashboard, unless it was built from this very source. */
export async function ensurePages() {
  if (!IS_CLONE) return;
  const hash = sourceHash(ROOT);
  if (existsSync(BUILT_FROM) && readFileSync(BUILT_FROM, "utf8") === hash) return;

  console.error("Building the dashboard. This happens once for each version…");
  rmSync(BUILT_FROM, { force: true });
  await runStep({
    command: findNode(),
    // A Turbopack build links to its packages, and `npm pack` drops links.
    args: ["node_modules/next/dist/bin/next", "build", "--webpack"],
    env: { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
    failure: "The dashboard could not be built. Mend what is reported above, and try again.",
  });
  writeFileSync(BUILT_FROM, hash);
}

/** Node runs a clone's TypeScript as it is, but refuses to under `node_modules`, so a package needs `dist/`. */
export async function buildPackage() {
  await ensurePages();
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  for (const project of ["tsconfig.build.json", "tsconfig.types.json"]) {
    await runStep({
      command: findNode(),
      args: ["node_modules/typescript/bin/tsc", "--project", project],
      failure: "The server could not be compiled. Mend what is reported above, and try again.",
    });
  }
  cpSync(join(ROOT, "db/migrations"), join(ROOT, "dist/db/migrations"), { recursive: true });
}
