import { spawn } from "node:child_process";
import { constants } from "node:os";
import { ROOT } from "./project.js";

const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * Runs a program in this one's place: signals are passed on, and the result is its exit status.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 * @returns {Promise<number>}
 */
export function run(command, args, options) {
  const child = spawn(command, args, options);
  const forward = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);

  return new Promise((resolve, reject) => {
    child.once("error", reject);
    child.once("exit", (code, signal) => resolve(signal ? 128 + constants.signals[signal] : code));
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, forward);
  });
}

/**
 * Runs a step of installing or building. It prints to standard error, which keeps `--json` output clean.
 * @param {{ command: string, args: string[], failure: string, env?: Record<string, string>, shell?: boolean }} step
 */
export async function runStep({ command, args, failure, env, shell }) {
  const status = await run(command, args, {
    cwd: ROOT,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...env },
    shell,
  });
  if (status !== 0) throw new Error(failure);
}

/** @param {unknown} error */
export function exitWithCause(error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
