import { posix } from "node:path";
import { TroupeError } from "../../errors.ts";
import { listFolder } from "./list-folder.ts";
import { readFile } from "./read-file.ts";
import type { Root } from "./root.ts";

const MAX_FILES = 6;
// Bounds the search for them among pictures, and in folders that link to each other.
const MAX_TRIES = 100;

const isReadme = (name: string) => Number(/^readme/i.test(name));

/** A folder's entries and its first text files: a README, then the rest by name, then those of its subfolders. */
export async function readFolder(root: Root, typed: string, signal: AbortSignal) {
  const entries = await listFolder(root, typed);
  const inside = (folder: string, list: typeof entries) =>
    list
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .sort((a, b) => Number(a.isFolder) - Number(b.isFolder) || isReadme(b.name) - isReadme(a.name))
      .map(({ name, isFolder }) => ({ path: posix.join(folder, name), isFolder }));

  const files: { path: string; text: string }[] = [];
  const waiting = inside(typed, entries);
  for (let tries = 0; tries < MAX_TRIES && files.length < MAX_FILES; tries++) {
    signal.throwIfAborted();
    const { path, isFolder } = waiting.shift() ?? {};
    if (path === undefined) break;
    try {
      if (isFolder) waiting.push(...inside(path, await listFolder(root, path)));
      else files.push({ path, text: await readFile(root, path) });
    } catch (error) {
      if (!(error instanceof TroupeError)) throw error;
    }
  }
  return { entries, files, hasMore: waiting.length > 0 };
}
