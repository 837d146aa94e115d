import { execFileSync } from "node:child_process";
import { linkSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { listFolder } from "./list-folder.ts";
import { readFile } from "./read-file.ts";
import { readFolder } from "./read-folder.ts";
import { isSecretPath } from "./secret-files.ts";
import { testFolder } from "./test-folder.ts";

test("nothing outside a root is read or listed, and refusals do not tell what is there", async () => {
  const { at, root } = testFolder({
    "root/a.md": "inside",
    "root/wide.txt": Buffer.from("\uFEFFwide", "utf16le"),
    "root/.env": "SECRET",
    "root/data/dump.txt": "SECRET",
    "root/notes.txt": "-----BEGIN OPENSSH PRIVATE KEY-----\nSECRET",
    "root/picture.png": Buffer.from([137, 80, 0, 0]),
    "root-next-door/b.md": "SECRET",
  });
  symlinkSync("a.md", at("root/alias.md"));
  symlinkSync(".env", at("root/innocent.md"));
  symlinkSync("../root-next-door", at("root/out"));
  linkSync(at("root-next-door/b.md"), at("root/hard.md"));
  execFileSync("mkfifo", [at("root/pipe")]);
  const read = (path: string) => readFile(root("root"), path).catch((error) => error.message);

  expect(await Promise.all(["./a.md", "alias.md", "wide.txt"].map(read))).toEqual([
    "inside",
    "inside",
    "wide",
  ]);
  const missing = await read("missing.md");
  expect(missing).toMatch(/nothing by that name/);
  for (const path of ["out/b.md", "out/missing.md", "out", "innocent.md", "data/dump.txt", "a\0.md"]) {
    expect(await read(path)).toBe(missing);
  }
  for (const path of ["../root-next-door/b.md", "../root/a.md", at("root/a.md"), "x\\..\\..\\b.md"]) {
    expect(await read(path)).toMatch(/cannot go up/);
  }
  for (const path of [".env", ".env.missing", "notes.txt"]) expect(await read(path)).toMatch(/withheld/);
  for (const path of ["pipe", "picture.png"]) expect(await read(path)).toMatch(/not a text file/);
  expect(await read("hard.md")).toMatch(/hard-linked/);

  const names = (await listFolder(root("root"), ".")).map(({ name }) => name);
  expect(names).toEqual(["a.md", "alias.md", "hard.md", "notes.txt", "picture.png", "wide.txt"]);
  await expect(listFolder(root("root"), "out")).rejects.toThrow(missing);

  renameSync(at("root"), at("moved"));
  symlinkSync("root-next-door", at("root"));
  expect(await read("b.md")).toBe(missing);
});

test("a folder gives six text files, its README first, and ends in a ring of links", async () => {
  const more = Object.fromEntries([1, 2, 3, 10, 11].map((n) => [`docs/part/${n}.md`, "text"]));
  const { at, root } = testFolder({
    "docs/a.md": "a",
    "docs/b.bin": "\0",
    "docs/README": "r",
    "ring/x": "\0",
    ...more,
  });
  symlinkSync(".", at("ring/again"));
  const read = (path: string) => readFolder(root("."), path, new AbortController().signal);
  const { files, hasMore } = await read("docs");
  expect(files.map(({ path }) => path.slice(5)).join(" ")).toBe(
    "README a.md part/1.md part/2.md part/3.md part/10.md",
  );
  expect(hasMore).toBe(true);
  expect((await read("ring")).files).toEqual([]);
});

test("secrets are known by their names", () => {
  const secret = `.env .ENV.local .envrc app/prod.env .git/config a/.ssh/known_hosts id_ed25519 tls.key cert.pem.bak
    credentials secrets/db.txt client_secret_1.json secrets.yaml~ .npmrc .npmrc. .troupe/x .bash_history prod.tfvars`;
  const plain = "environment.md src/secrets.ts keyboard.ts .gitignore .github/ci.yml secretary.txt a.keys.md";
  expect(secret.split(/\s+/).filter((path) => !isSecretPath(path))).toEqual([]);
  expect(plain.split(" ").filter(isSecretPath)).toEqual([]);
});
