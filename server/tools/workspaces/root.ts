import { realpath } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { TroupeError } from "../../errors.ts";
import { isSecretPath } from "./secret-files.ts";

// Their files look ordinary, and hold the memory and the environment of processes.
const SYSTEM_FOLDERS = ["/proc", "/sys", "/dev"];

/** A workspace's folder, ready to be read. */
export interface Root {
  name: string;
  /** Absolute, with no link in it. */
  path: string;
  /** Folders that are withheld wherever they lie. */
  closed: string[];
}

export function isWithin(folder: string, path: string) {
  const rest = relative(folder, path);
  return rest !== ".." && !rest.startsWith(`..${sep}`) && !isAbsolute(rest);
}

export async function closedFolders(dataDir: string) {
  return dataDir ? [...SYSTEM_FOLDERS, await realpath(dataDir).catch(() => dataDir)] : SYSTEM_FOLDERS;
}

/** Whether a path with no link in it may be shown. */
export const isShown = (root: Root, path: string) =>
  isWithin(root.path, path) &&
  !isSecretPath(relative(root.path, path)) &&
  !root.closed.some((folder) => isWithin(folder, path));

/** One answer for all that is missing or out of bounds, so that it tells nothing about what lies outside. */
export const notThere = () =>
  new TroupeError("not_found", "There is nothing by that name in a workspace that you may use.");

export const withheld = () => new TroupeError("forbidden", "Files that may hold secrets are withheld.");

/** Where a path that somebody typed really leads. The answers that it gives from the name alone come first. */
export async function locate(root: Root, typed: string) {
  if (isAbsolute(typed) || typed.split(/[\\/]/).includes("..")) {
    throw new TroupeError("invalid", "A path starts inside a workspace, and cannot go up with “..”.");
  }
  if (isSecretPath(typed)) throw withheld();
  // The root's own path was resolved when it was authorised, so a link put in its place leads outside too.
  const real = await realpath(resolve(join(root.path, typed))).catch(() => null);
  if (!real || !isShown(root, real)) throw notThere();
  return real;
}
