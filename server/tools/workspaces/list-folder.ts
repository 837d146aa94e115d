import { opendir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { TroupeError } from "../../errors.ts";
import { isShown, locate, notThere, type Root } from "./root.ts";

const MAX_ENTRIES = 5000;

export interface Entry {
  name: string;
  isFolder: boolean;
}

/** The files and folders in a workspace's folder, by name, without secrets and without links that lead out. */
export async function listFolder(root: Root, typed: string): Promise<Entry[]> {
  const path = await locate(root, typed);
  const folder = await opendir(path).catch(({ code }) => {
    throw code === "ENOTDIR" ? new TroupeError("invalid", "That is a file. Use @file: for it.") : notThere();
  });
  const entries: Entry[] = [];
  let seen = 0;
  for await (const entry of folder) {
    if (++seen > MAX_ENTRIES) break;
    const place = join(path, entry.name);
    if (!isShown(root, place) || /\p{Cc}/u.test(entry.name)) continue;
    const target = entry.isSymbolicLink() ? await follow(root, place) : entry;
    if (target?.isFile() || target?.isDirectory()) {
      entries.push({ name: entry.name, isFolder: target.isDirectory() });
    }
  }
  if ((await locate(root, typed)) !== path) throw notThere();
  return entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

const follow = (root: Root, link: string) =>
  realpath(link)
    .then((real) => (isShown(root, real) ? stat(real) : null))
    .catch(() => null);
