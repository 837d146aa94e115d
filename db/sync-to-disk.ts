import { open, readdir } from "node:fs/promises";
import { dirname, join } from "node:path";

const AT_ONCE = 32;

async function syncOne(path: string, flags: string) {
  await using file = await open(path, flags);
  await file.sync();
}

/** Makes a file's new name outlast a power cut. Windows, and some network disks, cannot do so. */
export const syncName = (path: string) => syncOne(dirname(path), "r").catch(() => {});

/** Makes the files in a folder outlast a power cut. The embedded database never does this itself. */
export async function syncFolder(folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  while (files.length > 0) await Promise.all(files.splice(0, AT_ONCE).map((file) => syncOne(file, "r+")));
}
