import { lstat, opendir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

const MAX_PROCESSES = 64;
const MAX_FILES = 2000;
const MAX_SCRATCH_BYTES = 128 * 1024 * 1024;

export type Excess = "memory" | "processes" | "files";

/** The kernel's limits are for one process and one file. This adds them up, and names what there is too much of. */
export async function findExcess(
  leader: number,
  scratch: string,
  memoryMb: number,
): Promise<Excess | undefined> {
  const family = await familyOf(leader);
  if (family.length > MAX_PROCESSES) return "processes";
  const sizes = await Promise.all(family.map(kilobytesOf));
  if (sizes.reduce((sum, size) => sum + size, 0) > memoryMb * 1024) return "memory";
  return (await fits(scratch, { files: MAX_FILES, bytes: MAX_SCRATCH_BYTES })) ? undefined : "files";
}

/** Processes come and go while they are read. */
const readProc = (pid: number, file: string) => readFile(`/proc/${pid}/${file}`, "latin1").catch(() => "");

async function familyOf(leader: number) {
  const all = [];
  for (const pid of (await readdir("/proc")).map(Number).filter(Boolean)) {
    const stat = await readProc(pid, "stat");
    const [, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    all.push({ pid, parent: Number(parent), group: Number(group) });
  }
  const family = new Set(all.filter(({ group }) => group === leader).map(({ pid }) => pid));
  const children = Map.groupBy(all, ({ parent }) => parent);
  for (const member of family) for (const { pid } of children.get(member) ?? []) family.add(pid);
  return [...family];
}

async function kilobytesOf(pid: number) {
  const status = await readProc(pid, "status");
  const field = (name: string) => Number(status.match(new RegExp(`^${name}:\\s*(\\d+)`, "m"))?.[1] ?? 0);
  // Mapped files, such as the program's own code, are the system's to reclaim.
  return field("VmRSS") - field("RssFile");
}

async function fits(folder: string, room: { files: number; bytes: number }): Promise<boolean> {
  try {
    for await (const entry of await opendir(folder)) {
      const path = join(folder, entry.name);
      room.files--;
      room.bytes -= (await lstat(path).catch(() => undefined))?.size ?? 0;
      if (room.files < 0 || room.bytes < 0 || (entry.isDirectory() && !(await fits(path, room))))
        return false;
    }
    return true;
  } catch (error) {
    // A folder that is gone takes no room. One that cannot be read may take any.
    return error instanceof Error && "code" in error && error.code === "ENOENT";
  }
}
