import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TroupeError } from "../../errors.ts";
import { findRepository } from "./find-repository.ts";
import type { Root } from "./root.ts";

const MAX_OUTPUT = 2 ** 20;
const TIME_LIMIT_MS = 10_000;
const COPIED = /^(index|sharedindex\.[\da-f]+|shallow)$/;

/** Runs a git command in the root, and gives the start of what it printed. */
export type Git = (...args: string[]) => Promise<string>;

/**
 * Lends git a repository's objects, index and files under a git folder of Troupe's own making. Its config, hooks and
 * remotes are left behind, so there is no list of dangerous settings to keep up with, and an attribute can only name
 * a filter or a driver that does not exist.
 */
export async function withGit<Result>(
  root: Root,
  signal: AbortSignal,
  use: (git: Git, hasCommits: boolean) => Promise<Result>,
) {
  const { top, gitDir, commonDir } = await findRepository(root);
  const home = await mkdtemp(join(tmpdir(), "troupe-git-"));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_ALLOW_PROTOCOL: "none",
    GIT_NO_LAZY_FETCH: "1",
    GIT_WORK_TREE: top,
  };
  const gitWith =
    (more: Record<string, string>): Git =>
    (...args) =>
      run(["--no-pager", "-C", root.path, ...args], { cwd: home, env: { ...env, ...more }, signal });

  try {
    // The one command that sees the real config. It reads references, and neither objects nor the working tree.
    const real = gitWith({ GIT_DIR: gitDir });
    const head = (await real("rev-parse", "--show-object-format", "--revs-only", "HEAD")).split("\n");
    const commit = head.find((line) => /^[\da-f]{40,64}$/.test(line));
    const own = join(home, "git");
    await mkdir(join(own, "refs"), { recursive: true });
    await writeFile(join(own, "HEAD"), `${commit ?? "ref: refs/heads/unborn"}\n`);
    await writeFile(join(own, "config"), configFor(head.includes("sha256") ? "sha256" : "sha1"));
    for (const folder of new Set([commonDir, gitDir])) {
      for (const entry of await readdir(folder, { withFileTypes: true })) {
        // Git tells from the index's own date which files it has to read again.
        if (!entry.isFile() || !COPIED.test(entry.name)) continue;
        await cp(join(folder, entry.name), join(own, entry.name), { preserveTimestamps: true });
      }
    }
    const git = gitWith({ GIT_DIR: own, GIT_OBJECT_DIRECTORY: join(commonDir, "objects") });
    return await use(git, commit !== undefined);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

const configFor = (objectFormat: string) => `[core]
repositoryFormatVersion = 1
fileMode = false
quotePath = false
bigFileThreshold = 4m
[extensions]
objectFormat = ${objectFormat}
`;

interface Launch {
  cwd: string;
  env: Record<string, string | undefined>;
  signal: AbortSignal;
}

function run(args: string[], { cwd, env, signal }: Launch) {
  const limits = { maxBuffer: MAX_OUTPUT, timeout: TIME_LIMIT_MS, killSignal: "SIGKILL" } as const;
  return new Promise<string>((resolve, reject) => {
    execFile("git", args, { ...limits, cwd, env: env as NodeJS.ProcessEnv, signal }, (cause, output) => {
      if (!cause || cause.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return resolve(output);
      // What git says can name paths outside the root, so it is not passed on.
      const problem =
        cause.code === "ENOENT"
          ? "Git is not installed where Troupe runs. The owner can install it."
          : "Git could not read that workspace's repository. It may be damaged, partly cloned or too large.";
      reject(signal.aborted ? signal.reason : new TroupeError("unavailable", problem, { cause }));
    });
  });
}
