import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const NOBODY = 65534;

/** A Postgres server that a run may take away for a while. */
export interface Postgres extends AsyncDisposable {
  url: string;
  /** What `interrupt` does, for the report. */
  fault: string;
  interrupt(forMs: number): Promise<void>;
}

/** The folder with `initdb` and `pg_ctl`. */
export function findPostgres() {
  const { POSTGRES_BIN, PATH = "" } = process.env;
  const folders = POSTGRES_BIN ? [POSTGRES_BIN] : PATH.split(delimiter);
  return folders.find((folder) => ["initdb", "pg_ctl"].every((name) => existsSync(join(folder, name))));
}

/** A new cluster in a temporary folder, on a free loopback port. It is shut down and crashed by turns. */
export async function startOwnPostgres(bin: string): Promise<Postgres> {
  const folder = await mkdtemp(join(tmpdir(), "troupe-postgres-"));
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(folder, NOBODY, NOBODY);
  const options = { ...user, cwd: folder };
  const data = ["-D", join(folder, "data")];
  const run = (name: string, ...args: string[]) =>
    promisify(execFile)(join(bin, name), [...data, ...args], options);

  const port = await freePort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200`;
  const start = () => run("pg_ctl", "start", "--wait", "-l", join(folder, "log"), "-o", settings);
  // The server is no child of this process, and would outlive it.
  function abandon() {
    if (existsSync(join(folder, "data/postmaster.pid")))
      execFileSync(join(bin, "pg_ctl"), [...data, "stop", "-m", "immediate"], options);
  }
  await run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync");
  process.once("exit", abandon);
  await start();

  let restarts = 0;
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    fault: "Postgres restarted",
    async interrupt(forMs) {
      await run("pg_ctl", "stop", "--wait", "-m", restarts++ % 2 === 0 ? "immediate" : "fast");
      await sleep(forMs);
      await start();
    },
    async [Symbol.asyncDispose]() {
      process.off("exit", abandon);
      abandon();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
