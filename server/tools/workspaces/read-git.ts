import { join } from "node:path";
import { look } from "./find-repository.ts";
import { isShown, type Root } from "./root.ts";
import { holdsPrivateKey } from "./secret-files.ts";
import { withGit } from "./with-git.ts";

const COMMITS = 20;
const FILES_A_COMMIT = 8;
const FILES_A_DIFF = 100;
const IN_ROOT = ["--relative", "--ignore-submodules=all", "--no-ext-diff", "--no-textconv"];

/** Git takes the names in an index on trust, so one of them could lead upwards. */
const mayName = (root: Root, name: string) =>
  !name.split(/[\\/]/).some((part) => ["", ".", ".."].includes(part)) && isShown(root, join(root.path, name));

/** The latest commits that touched the root, each with its files there. */
export function readCommits(root: Root, signal: AbortSignal) {
  return withGit(root, signal, async (git, hasCommits) => {
    const format = ["--format=%x00%h %as %an: %s", "-z", "--name-only", "--no-renames", "--no-mailmap"];
    const log = hasCommits ? await git("log", `-${COMMITS}`, ...format, ...IN_ROOT, "--", ".") : "";
    const commits = log.slice(1).split("\0\0").filter(Boolean);
    const lines = commits.map((commit) => {
      const [title, ...names] = commit.replace("\0\n", "\0").split("\0");
      const files = names.filter((name) => mayName(root, name));
      const more = files.length > FILES_A_COMMIT ? ` and ${files.length - FILES_A_COMMIT} more` : "";
      return files.length > 0 ? `${title}\n  ${files.slice(0, FILES_A_COMMIT).join(", ")}${more}` : title;
    });
    return lines.join("\n") || "There are no commits yet.";
  });
}

/** The changes in the root that are staged, or that are not. */
export function readChanges(root: Root, staged: boolean, signal: AbortSignal) {
  return withGit(root, signal, async (git) => {
    const diff = ["diff", ...(staged ? ["--cached"] : []), "--find-renames", ...IN_ROOT];
    const listed = await git(...diff, "--name-status", "-z", "--", ".");
    // A rename has two names, and a secret under either withholds both.
    const changes = [...listed.matchAll(/R\d*\0([^\0]+)\0([^\0]+)\0|[A-Z]\0([^\0]+)\0/gy)].map((match) =>
      match.slice(1).filter((name) => name !== undefined),
    );
    const secret = changes.filter((names) => !names.every((name) => mayName(root, name))).flat();
    // To git a name also stands for everything below it, where a file has become a folder.
    const covers = (name: string) => secret.some((other) => other === name || other.startsWith(`${name}/`));

    const shown: string[] = [];
    let left = changes.length;
    for (const names of changes.slice(0, FILES_A_DIFF)) {
      if (names.some(covers) || (!staged && !(await isOrdinary(root, names)))) continue;
      shown.push(...names);
      left--;
    }
    const patch = shown.length > 0 ? await git(...diff, "--ignore-cr-at-eol", "--", ...shown) : "";
    const patches = patch.split(/^(?=diff --git )/m);
    // A change in the middle of a key shows neither of its ends, but its lines give it away.
    const safe = patches.filter(
      (one) => !holdsPrivateKey(one) && !/(^[ +-][A-Za-z\d+/]{64,76}\n){3}/m.test(one),
    );
    left += patches.length - safe.length;
    const note =
      left > 0 ? `Changed files that are left out, as secrets or for their number: ${left}.\n` : "";
    return note + safe.join("") || `There are no ${staged ? "staged" : "unstaged"} changes.`;
  });
}

/** Git would read through a hard link, and could wait for ever on a FIFO. */
async function isOrdinary(root: Root, names: string[]) {
  const all = await Promise.all(names.map((name) => look(join(root.path, name))));
  return all.every((stats) => !stats || stats.isDirectory() || (stats.isFile() && stats.nlink === 1));
}
