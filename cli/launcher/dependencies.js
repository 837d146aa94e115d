import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./project.js";
import { runStep } from "./run.js";

/** npm's own record of what it installed. It is written last, so an interrupted install leaves none. */
const INSTALLED = "node_modules/.package-lock.json";

export async function ensureDependencies() {
  if (isInstalled(ROOT)) return;
  console.error("Installing dependencies…");
  const install = existsSync(join(ROOT, INSTALLED)) ? ["install", "--no-save"] : ["ci"];
  await runStep({
    command: "npm",
    // The rest overrides settings inherited from an outer npm, such as `npm pack --dry-run`.
    args: [
      ...install,
      "--include=dev",
      "--no-audit",
      "--no-fund",
      "--loglevel=error",
      "--no-global",
      "--no-dry-run",
    ],
    // Its install script would fetch graphics-card libraries, which Troupe does not use.
    env: { ONNXRUNTIME_NODE_INSTALL: "skip" },
    shell: process.platform === "win32",
    failure: "The dependencies could not be installed. Mend what npm reports above, and try again.",
  });
}

/**
 * Whether `node_modules` holds what the lockfile asks for.
 * @param {string} root
 */
export function isInstalled(root) {
  if (!existsSync(join(root, INSTALLED))) return false;
  const installed = readPackages(join(root, INSTALLED));
  return Object.entries(readPackages(join(root, "package-lock.json"))).every(([path, wanted]) => {
    const found = installed[path];
    // The empty path is the project itself, and optional packages may be for other platforms.
    return found ? found.version === wanted.version : path === "" || wanted.optional;
  });
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function readPackages(lockfile) {
  return JSON.parse(readFileSync(lockfile, "utf8")).packages;
}
