import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { TroupeError } from "../../server/errors.ts";
import { withSecret } from "./with-secret.ts";

let dataDir;
beforeEach(() => {
  dataDir = mkdtempSync(join(tmpdir(), "troupe-secret-"));
});
afterEach(() => rmSync(dataDir, { recursive: true }));

const file = () => join(dataDir, "secret");
const reveal = (secret) => withSecret({ dataDir, secret }, async (chosen) => chosen);
const failWith = (error) => expect(withSecret({ dataDir }, () => Promise.reject(error))).rejects.toBe(error);
const mismatch = new TroupeError("invalid", "Wrong secret.");

test("a given secret is used and not saved", async () => {
  expect(await reveal("given")).toBe("given");
  expect(existsSync(file())).toBe(false);
});

test("a generated secret is private, and outlasts a refusal once it has been accepted", async () => {
  const secret = await reveal();
  expect(statSync(file()).mode & 0o777).toBe(0o600);
  await failWith(mismatch);
  expect(await reveal()).toBe(secret);
});

test("a new secret that is refused is taken back", async () => {
  await failWith(mismatch);
  expect(existsSync(file())).toBe(false);
});

test("a new secret stays after any other failure, since the database may depend on it by then", async () => {
  await failWith(new Error("Connection lost."));
  expect(existsSync(file())).toBe(true);
});

test("an empty file is not a secret", async () => {
  writeFileSync(file(), "");
  expect(await reveal()).toMatch(/^[\w-]{43}$/);
});
