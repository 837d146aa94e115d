import { lstat, readdir, readFile, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { TroupeError } from "../../errors.ts";
import { notThere, type Root } from "./root.ts";

export interface Repository {
  /** The top of the working tree: the root, or a folder above it. */
  top: string;
  gitDir: string;
  /** Where the objects are. It differs from `gitDir` in a linked worktree. */
  commonDir: string;
}

export const look = (path: string) => lstat(path).catch(() => null);

const borrowed = () =>
  new TroupeError(
    "forbidden",
    "That workspace's repository takes its history from another folder, so Troupe does not read it.",
  );

/** The repository that holds a root, found without git, which would go wherever the files there point it. */
export async function findRepository(root: Root): Promise<Repository> {
  if ((await realpath(root.path).catch(() => null)) !== root.path) throw notThere();
  let top = root.path;
  while (!(await look(join(top, ".git")))) {
    if (top === dirname(top))
      throw new TroupeError("not_found", "That workspace is not in a git repository.");
    top = dirname(top);
  }
  const dotGit = join(top, ".git");
  const isPlain = (await look(dotGit))?.isDirectory();
  const gitDir = isPlain ? dotGit : await worktreeOf(dotGit);
  const commonDir = isPlain ? dotGit : dirname(dirname(gitDir));

  const objects = join(commonDir, "objects");
  if (!(await look(objects))?.isDirectory() || (await look(join(objects, "info", "alternates"))))
    throw borrowed();
  const stored = await readdir(objects, { recursive: true, withFileTypes: true });
  if (stored.some((entry) => !entry.isFile() && !entry.isDirectory())) throw borrowed();
  return { top, gitDir, commonDir };
}

/** A `.git` file counts only if the repository that it names lists this folder as one of its worktrees. */
async function worktreeOf(dotGit: string) {
  const gitDir = await pointerIn(dotGit);
  const isListed = basename(dirname(gitDir)) === "worktrees";
  if (!isListed || (await pointerIn(join(gitDir, "gitdir"))) !== dotGit) throw borrowed();
  return gitDir;
}

async function pointerIn(file: string) {
  const stats = await look(file);
  if (!stats?.isFile() || stats.size > 4096) throw borrowed();
  const target = (await readFile(file, "utf8")).replace(/^gitdir: /, "").trim();
  return realpath(resolve(dirname(file), target)).catch(() => Promise.reject(borrowed()));
}
