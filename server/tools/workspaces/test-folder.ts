import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { Root } from "./root.ts";

type Files = Record<string, string | Uint8Array>;

/** A temporary folder with these files. It goes with the test. */
export function testFolder(files: Files) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "troupe-workspace-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const at = (path: string) => join(top, path);
  function write(more: Files) {
    for (const [path, content] of Object.entries(more)) {
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFileSync(at(path), content);
    }
  }
  write(files);

  const env = { PATH: process.env.PATH, HOME: top, GIT_CONFIG_NOSYSTEM: "1", NODE_ENV: "test" } as const;
  const author = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"];
  const git = (folder: string, ...args: string[]) =>
    execFileSync("git", [...author, ...args], { cwd: at(folder), env, encoding: "utf8", stdio: "pipe" });
  return {
    at,
    write,
    git,
    root: (path: string): Root => ({ name: "work", path: at(path), closed: [at(`${path}/data`)] }),
    commit(folder: string, subject: string) {
      git(folder, "init");
      git(folder, "add", "--all");
      git(folder, "commit", "--message", subject);
    },
  };
}
