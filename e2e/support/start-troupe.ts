import { type InstallationOptions, prepareInstallation } from "./prepare-installation.ts";
import { type Exit, runTroupe, spawnTroupe, type Variables } from "./spawn-troupe.ts";

export interface StartOptions extends InstallationOptions {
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

/** Starts the real thing on a free port. */
export async function startTroupe({ bin, ...given }: StartOptions = {}): Promise<RunningTroupe> {
  const { cwd, dataDir, variables, remove } = await prepareInstallation(given);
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
      await remove();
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
