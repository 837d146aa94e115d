import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { Questions } from "./probe.ts";

/** `env` loads the probe into a process, and `ask` then questions it. */
export function attachProbe() {
  const socketPath = join(tmpdir(), `troupe-probe-${randomUUID()}`);

  async function ask<Name extends keyof Questions>(question: Name, argument = "") {
    const [response] = await once(
      get({ socketPath, path: `/${question}/${encodeURIComponent(argument)}` }),
      "response",
    );
    return (await json(response)) as Awaited<ReturnType<Questions[Name]>>;
  }

  return {
    env: { NODE_OPTIONS: `--import=${import.meta.resolve("./probe.ts")}`, PROBE_SOCKET: socketPath },
    ask,
    /** With PROFILE_DIR set, saves a CPU profile of `act` there. */
    async profiled<Result>(name: string, act: () => Promise<Result>) {
      const folder = process.env.PROFILE_DIR;
      if (folder) await ask("startProfile");
      const result = await act();
      if (folder) await ask("saveProfile", join(folder, `${name.replaceAll(/\W+/g, "-")}.cpuprofile`));
      return result;
    },
    [Symbol.dispose]: () => rmSync(socketPath, { force: true }),
  };
}
