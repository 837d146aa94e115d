import { fork } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findNode } from "../../cli/launcher/find-node.js";
import { prepareInstallation } from "./prepare-installation.ts";
import { BARE_ENVIRONMENT, type Variables } from "./spawn-troupe.ts";

/**
 * Loading Troupe and its pages costs more than most browser tests do. So a test that never stops Troupe gets a fresh
 * installation, with a database of its own, in a process that has loaded them already.
 */
export async function startSharedHost() {
  const child = fork(join(import.meta.dirname, "shared-host-process.ts"), {
    execPath: findNode(),
    execArgv: ["--no-wasm-code-gc"],
    cwd: tmpdir(),
    env: BARE_ENVIRONMENT,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  let printed = "";
  child.stderr.on("data", (text) => {
    printed += text;
  });
  const ended = new AbortController();
  child.on("close", () => ended.abort(new Error(`The shared host ended:\n${printed}`)));
  const answer = () => once(child, "message", { signal: ended.signal });
  const [url] = await answer();

  async function switchTo(variables: Variables | null) {
    child.send({ variables });
    await answer();
  }

  return {
    async install(env: Variables) {
      const { variables, remove } = await prepareInstallation({ env });
      await switchTo({ ...BARE_ENVIRONMENT, ...variables });
      return { url, stop: () => switchTo(null).finally(remove) };
    },
    close: () => child.kill(),
  };
}
