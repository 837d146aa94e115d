import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Exit, runTroupe, spawnTroupe, type Variables } from "./spawn-troupe.ts";
import { copyMigratedDatabase, createMigratedDatabase, TEST_SERVER_URL } from "./test-database.ts";

export interface StartOptions {
  env?: Variables;
  /** A folder of the test's own, used as it is, with the embedded database, and not removed. */
  dataDir?: string;
  /** The `troupe` command of an installed package, in place of this checkout's. */
  bin?: string;
}

export interface RunningTroupe {
  /** Stays the same across restarts. */
  url: string;
  dataDir: string;
  /** From the latest start. Null once there is an owner. */
  setupLink: string | null;
  /** Everything printed so far, on both streams and by every start. */
  output(): string;
  /** Runs another `troupe` command with the same settings. */
  run(args: string[], input?: string): Promise<Exit>;
  /** Ends the process and keeps the data. By default as `kill -9` does. */
  kill(signal?: NodeJS.Signals): Promise<Exit>;
  /** Stops it if it runs, and starts it on the same port and data, with these variables changed. */
  restart(env?: Variables): Promise<void>;
  /** Stops it and removes what was made for it. */
  stop(): Promise<void>;
}

/** Starts the real thing on a free port, and on the server in TEST_DATABASE_URL if there is one. */
export async function startTroupe({
  env,
  dataDir: ownDataDir,
  bin,
}: StartOptions = {}): Promise<RunningTroupe> {
  const cwd = await mkdtemp(join(tmpdir(), "troupe-e2e-"));
  const dataDir = ownDataDir ?? join(cwd, "data");
  const providesDatabase = !ownDataDir && !(env && "DATABASE_URL" in env);
  const onServer =
    providesDatabase && TEST_SERVER_URL ? await createMigratedDatabase(TEST_SERVER_URL) : undefined;
  if (!ownDataDir && !onServer && !env?.DATABASE_URL) await copyMigratedDatabase(dataDir);

  const variables: Variables = { PORT: "0", TROUPE_DATA_DIR: dataDir, DATABASE_URL: onServer?.url, ...env };
  const options = { cwd, env: variables, bin };
  let current = spawnTroupe(["start"], options);
  const starts = [current];

  const troupe: RunningTroupe = {
    url: "",
    dataDir,
    setupLink: null,
    output: () => starts.map(({ printed }) => printed.stdout + printed.stderr).join(""),
    run: (args, input) => runTroupe(args, { ...options, input }),
    kill(signal = "SIGKILL") {
      current.child.kill(signal);
      return current.exit;
    },
    async restart(changes) {
      await troupe.kill("SIGTERM");
      Object.assign(variables, { PORT: new URL(troupe.url).port }, changes);
      current = spawnTroupe(["start"], options);
      starts.push(current);
      Object.assign(troupe, await whenServing(current));
    },
    async stop() {
      await troupe.kill("SIGTERM");
      await onServer?.drop();
      await rm(cwd, { recursive: true, force: true });
    },
  };

  try {
    return Object.assign(troupe, await whenServing(current));
  } catch (error) {
    await troupe.stop();
    throw error;
  }
}

function whenServing({ child, printed, exit }: ReturnType<typeof spawnTroupe>) {
  return new Promise<Pick<RunningTroupe, "url" | "setupLink">>((resolve, reject) => {
    child.stdout.on("data", () => {
      const url = /running at (?:\S+ \(listening on )?(http[^\s)]+)/.exec(printed.stdout)?.[1];
      if (url) resolve({ url, setupLink: /\S+\/setup\?token=\S+/.exec(printed.stdout)?.[0] ?? null });
    });
    void exit.then(({ status, stderr }) =>
      reject(new Error(`Troupe ended with status ${status}:\n${stderr}`)),
    );
  });
}
