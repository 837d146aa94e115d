import { spawn } from "node:child_process";
import { join } from "node:path";
import { findNode } from "../../cli/launcher/find-node.js";

const LAUNCHER = join(import.meta.dirname, "../../cli/launcher/troupe.js");

export type Variables = Record<string, string | undefined>;

const { PATH, HOME, TMPDIR, SystemRoot } = process.env;
export const BARE_ENVIRONMENT = {
  PATH,
  HOME,
  TMPDIR,
  SystemRoot,
  NODE_ENV: "production",
  TROUPE_EMBEDDINGS: "off",
};

export interface SpawnOptions {
  /** Where a `.env` would be read. Never the checkout. */
  cwd: string;
  /** Nothing else is inherited, but for what a process needs to run. */
  env?: Variables;
  input?: string;
  /** The `troupe` command of an installed package, in place of this checkout's. */
  bin?: string;
  /** By default Troupe's own, on which the launcher needs no second process. */
  node?: string;
}

export interface Exit {
  /** Null after a signal that was not handled. */
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the real `troupe` command. */
export function spawnTroupe(
  args: string[],
  { cwd, env, input, bin = LAUNCHER, node = findNode() }: SpawnOptions,
) {
  const child = spawn(node, [bin, ...args], { cwd, env: { ...BARE_ENVIRONMENT, ...env } });
  child.stdin.end(input);

  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
    });
  }

  // A test that fails before it stops its Troupe must not leave it running.
  const abandon = () => child.kill("SIGKILL");
  process.once("exit", abandon);
  const exit = new Promise<Exit>((resolve) => {
    child.once("close", (status) => {
      process.off("exit", abandon);
      resolve({ status, ...printed });
    });
  });
  return { child, printed, exit };
}

/** Runs a `troupe` command to its end. */
export function runTroupe(args: string[], options: SpawnOptions): Promise<Exit> {
  return spawnTroupe(args, options).exit;
}
