import { join } from "node:path";
import { type SpawnOptions, spawnTroupe } from "../support/spawn-troupe.ts";

/** `all` is a gateway and a worker in one, as the embedded database needs. */
export type Role = "gateway" | "worker" | "all";

export interface Member {
  role: Role;
  /** Set while it is running and has said so. */
  url?: string;
  process?: ReturnType<typeof spawnTroupe>;
}

export type Fleet = ReturnType<typeof createFleet>;

const EMBEDDED = join(import.meta.dirname, "embedded-process.ts");

/** Real processes, each of which can be killed and started again. */
export function createFleet(roles: Role[], options: SpawnOptions) {
  const members: Member[] = roles.map((role) => ({ role }));
  const started: ReturnType<typeof spawnTroupe>[] = [];
  /** What those printed that ended without being killed. */
  const crashes: string[] = [];

  function start(member: Member) {
    const { role } = member;
    const spawned = options.env?.DATABASE_URL
      ? spawnTroupe(["start", "--role", role === "all" ? "gateway,worker" : role, "--json"], options)
      : spawnTroupe([], { ...options, bin: EMBEDDED });
    member.process = spawned;
    started.push(spawned);
    return new Promise<void>((resolve, reject) => {
      spawned.child.stdout.on("data", () => {
        member.url = /"localUrl":\s*"([^"]+)"/.exec(spawned.printed.stdout)?.[1];
        if (member.url) resolve();
      });
      void spawned.exit.then(({ status, stderr }) => {
        if (spawned.child.killed) return resolve();
        const crash = `A ${role} ended by itself with status ${status}: ${stderr.slice(-2000)}`;
        member.url = undefined;
        crashes.push(crash);
        reject(new Error(crash));
      });
    });
  }

  async function kill(member: Member) {
    member.url = undefined;
    member.process?.child.kill("SIGKILL");
    await member.process?.exit;
  }

  return {
    members,
    crashes,
    start,
    kill,
    withRole: (role: Role) => members.filter((member) => member.role === role || member.role === "all"),
    log: () => started.map(({ printed }) => printed.stderr).join(""),
    [Symbol.asyncDispose]: () => Promise.all(members.map(kill)).then(() => {}),
  };
}
