import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { TroupeError } from "../../errors.ts";
import type { Tier } from "./command-schema.ts";

export interface Confinement {
  tier: Tier;
  seconds: number;
  memoryMb: number;
  /** Troupe's own, which tier C must not show wherever it lies. */
  dataDir: string;
}

const MB = 1024 * 1024;
const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
// What programs need of /etc. The rest of it holds the machine's secrets.
const OF_ETC = ["alternatives", "ld.so.cache", "fonts", "localtime"].map((name) => `/etc/${name}`);

/** The command line that runs a program within its tier. It throws if the tier's means are missing. */
export function confine(path: string, args: string[], scratch: string, limits: Confinement) {
  const prlimit = locate("prlimit", "util-linux", limits.tier);
  const limited = [
    // The soft limit's signal tells why it ended, and the hard one cannot be caught.
    `--cpu=${limits.seconds}:${limits.seconds + 1}`,
    // A backstop, since `findExcess` holds it to the limit itself. Node reserves 600 MB that it does not use.
    `--data=${(limits.memoryMb + 768) * MB}`,
    `--fsize=${32 * MB}`,
    // It counts every thread of the user, so it starts from how many the machine has. Root is exempt.
    `--nproc=${threadsOnMachine() + 512}`,
    "--nofile=256",
    "--core=0",
    "--",
  ];
  if (limits.tier === "B") return { command: prlimit, args: [...limited, path, ...args] };

  const hidden = hiddenFolders([limits.dataDir, process.cwd(), homedir()]);
  const isShown = (file: string) => inside(file, SYSTEM) && !inside(file, hidden);
  const real = realpathSync(path);
  const bubblewrap = [
    locate("bwrap", "bubblewrap", "C"),
    ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--hostname", "sandbox"],
    ...[...SYSTEM, ...OF_ETC].flatMap((folder) => ["--ro-bind-try", folder, folder]),
    ...hidden.flatMap((folder) => ["--tmpfs", folder]),
    // A program from elsewhere is shown alone, without the folder that it lies in.
    ...(isShown(real) ? [] : ["--ro-bind", real, real]),
    ...(isShown(path) || path === real ? [] : ["--symlink", real, path]),
    ...["--proc", "/proc", "--dev", "/dev", "--bind", scratch, "/scratch", "--chdir", "/scratch"],
    ...([path, real].some((file) => inside(file, ["/tmp"])) ? [] : ["--symlink", "/scratch", "/tmp"]),
    ...[...hidden, "/proc", "/dev", "/"].flatMap((folder) => ["--remount-ro", folder]),
  ];
  return { command: prlimit, args: [...limited, ...bubblewrap, "--", path, ...args] };
}

const threadsOnMachine = () => Number(readFileSync("/proc/loadavg", "latin1").match(/\/(\d+)/)?.[1]);

const inside = (path: string, folders: string[]) => folders.some((folder) => path.startsWith(`${folder}/`));

/** Those that lie among the system's files, as /usr/src/app does. No other is shown in the first place. */
function hiddenFolders(folders: string[]) {
  const real = folders.filter((folder) => existsSync(folder)).map((folder) => realpathSync(folder));
  const exposed = [...new Set(real)].filter((folder) => inside(folder, SYSTEM));
  return exposed.filter((folder) => !inside(folder, exposed));
}

function locate(program: string, from: string, tier: Tier) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const path = folders.map((folder) => join(folder, program)).find((file) => existsSync(file));
  if (path) return path;
  throw new TroupeError(
    "unavailable",
    `Tier ${tier} is not available: it needs Linux with ${from} installed.`,
  );
}
