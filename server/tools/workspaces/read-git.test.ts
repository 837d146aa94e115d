import { appendFileSync, chmodSync, existsSync, linkSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { readChanges, readCommits } from "./read-git.ts";
import type { Root } from "./root.ts";
import { testFolder } from "./test-folder.ts";

const { signal } = new AbortController();
const readAll = async (root: Root) => ({
  log: await readCommits(root, signal),
  diff: await readChanges(root, false, signal),
  staged: await readChanges(root, true, signal),
});

test("commits and changes are those of the root, without secrets under either name of a rename", async () => {
  const key = (line: string) =>
    `-----BEGIN PRIVATE KEY-----\n${`${"SECRET00".repeat(8)}\n`.repeat(9)}${line}\n`;
  const { at, write, git, commit, root } = testFolder({
    "repo/outside.md": "SECRET",
    "repo/site/a.md": "one\n",
    "repo/site/.env": "SECRET=1\n",
    "repo/site/.env.old": "SECRET=renamed from\n",
    "repo/site/plain.txt": "SECRET=renamed to\n",
    "repo/site/conf": "a file\n",
    "repo/site/deploy": key("a"),
    "repo/site/hard.md": "mine\n",
    "repo/site/data/x": "SECRET",
  });
  commit("repo", "Begin");
  write({ "repo/outside.md": "SECRET 2" });
  commit("repo", "SECRET elsewhere");
  git("repo/site", "mv", ".env.old", "harmless.txt");
  git("repo/site", "mv", "plain.txt", "prod.env");
  rmSync(at("repo/site/conf"));
  write({ "repo/site/a.md": "two\n", "repo/site/conf/.env": "SECRET", "repo/outside.md": "SECRET 3" });
  git("repo", "add", "--all");
  write({ "repo/site/a.md": "three\n", "repo/site/.env": "SECRET=2", "repo/site/deploy": key("b") });
  write({ "repo/outside.md": "SECRET 4", "repo/site/data/x": "SECRET 2" });
  rmSync(at("repo/site/hard.md"));
  linkSync(at("repo/outside.md"), at("repo/site/hard.md"));
  const index = readFileSync(at("repo/.git/index"));

  const read = await readAll(root("repo/site"));
  expect(read.log).toMatch(/^\w+ [\d-]+ Ada: Begin\n {2}a\.md, conf, deploy, hard\.md, plain\.txt$/);
  expect(read.staged).toMatch(/left out.*: 4\.\n.*-one\n\+two/s);
  expect(read.diff).toMatch(/left out.*: 4\.\n.*-two\n\+three/s);
  expect(JSON.stringify(read)).not.toMatch(/SECRET|env|outside|site/);
  expect(readFileSync(at("repo/.git/index"))).toEqual(index);
});

// Each runs the test's own script, which only leaves a mark. The plain git command shows that the trap works.
test.each([
  ["fsmonitor", "[core]\nfsmonitor = RUN", "diff"],
  ["an external diff", "[diff]\nexternal = RUN", "diff"],
  ["a diff driver", '[diff "x"]\ncommand = RUN', "diff"],
  ["textconv", '[diff "x"]\ntextconv = RUN', "diff"],
  ["a clean filter", '[filter "x"]\nclean = RUN', "diff"],
  ["a process filter", '[filter "x"]\nprocess = RUN', "diff"],
  ["an include", "[include]\npath = ../../included", "diff"],
  ["a hook", "[core]\nhooksPath = ../hooks", "add a.md"],
  ["gpg", "[log]\nshowSignature = true\n[gpg]\nprogram = RUN", "log"],
  ["a pager", "[core]\npager = RUN\n[pager]\nlog = RUN\ndiff = RUN\nrev-parse = RUN", null],
  ["a submodule's config", "[diff]\nsubmodule = diff", "diff"],
])("%s runs no program", async (name, config, plainly) => {
  const { at, write, git, commit, root } = testFolder({
    "repo/a.md": "one\n",
    "repo/.gitattributes": "*.md diff=x filter=x",
    "repo/sub/b.md": "one\n",
  });
  const script = at("hooks/post-index-change");
  write({
    "hooks/post-index-change": `#!/bin/sh\n: > ${at("ran")}\n`,
    included: `[core]\nfsmonitor = ${script}`,
  });
  chmodSync(script, 0o755);
  if (name.includes("submodule")) commit("repo/sub", "Inner");
  commit("repo", "Begin");
  if (name.includes("submodule")) git("repo/sub", "config", "core.fsmonitor", script);
  if (name === "gpg") {
    const signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n";
    write({ signed: git("repo", "cat-file", "commit", "HEAD").replace("\n\n", signature) });
    git("repo", "update-ref", "HEAD", git("repo", "hash-object", "-wt", "commit", at("signed")).trim());
  }
  write({ "repo/a.md": "two\n" });
  appendFileSync(at("repo/.git/config"), `${config.replaceAll("RUN", script)}\n`);

  expect(await readAll(root("repo"))).toMatchObject({
    log: expect.stringContaining("Begin"),
    diff: expect.stringContaining("-one\n+two"),
  });
  expect(existsSync(at("ran"))).toBe(false);
  // A pager starts only on a terminal.
  if (!plainly) return;
  await Promise.try(() => git("repo", ...plainly.split(" "))).catch(() => {});
  expect(existsSync(at("ran"))).toBe(true);
});

test("a missing object is not fetched", async () => {
  const { at, write, git, commit, root } = testFolder({ "repo/a.md": "one\n" });
  commit("repo", "Begin");
  const blob = git("repo", "rev-parse", "HEAD:a.md").trim();
  rmSync(at(`repo/.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  write({ "repo/a.md": "two\n" });
  const remote = `[remote "o"]\nurl = ${at("repo")}\npromisor = true\nuploadpack = "touch ${at("ran")}; false"\n`;
  appendFileSync(at("repo/.git/config"), remote);

  await expect(readChanges(root("repo"), false, signal)).rejects.toThrow(/could not read/);
  expect(existsSync(at("ran"))).toBe(false);
  expect(() => git("repo", "diff")).toThrow();
  expect(existsSync(at("ran"))).toBe(true);
});

test("a repository cannot point git at another folder", async () => {
  const { at, write, git, commit, root } = testFolder({
    "repo/a.md": "one\n",
    "other/a.md": "SECRET\n",
    "link/x": "",
  });
  commit("repo", "Begin");
  commit("other", "SECRET");
  git("repo", "worktree", "add", at("linked"));
  git("repo", "config", "core.worktree", at("other"));
  expect(git("repo", "diff")).toContain("SECRET");
  expect((await readAll(root("repo"))).diff).toBe("There are no unstaged changes.");

  write({ "linked/a.md": "two\n" });
  expect((await readAll(root("linked"))).diff).toContain("-one\n+two");

  write({ "file/.git": `gitdir: ${at("other/.git")}`, "posing/.git": readFileSync(at("linked/.git")) });
  write({ "repo/.git/objects/info/alternates": at("other/.git/objects") });
  for (const name of ["file", "posing", "repo"]) {
    await expect(readCommits(root(name), signal)).rejects.toThrow(/from another folder/);
  }
  symlinkSync(at("other/.git"), at("link/.git"));
  await expect(readCommits(root("link"), signal)).rejects.toThrow(/from another folder/);
});

test("a new repository has no commits, and can have staged files", async () => {
  const { git, root } = testFolder({ "repo/a.md": "one\n" });
  git("repo", "init", "--object-format=sha256");
  git("repo", "add", "a.md");
  const { log, staged } = await readAll(root("repo"));
  expect(log).toBe("There are no commits yet.");
  expect(staged).toContain("+one");
});
