import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { isInstalled } from "./dependencies.js";
import { sourceHash } from "./source-hash.js";

let root;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "troupe-launcher-"));
});
afterEach(() => rmSync(root, { recursive: true }));

function write(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), JSON.stringify(content));
}

test.each([
  ["app/page.tsx", "changed", true],
  ["app/deep/new.css", "new", true],
  ["server/errors.ts", "new", true],
  ["next.config.ts", "new", true],
  ["package-lock.json", "new", true],
  ["app/page.tsx", "same", false],
  ["app/page.test.tsx", "new", false],
  ["next-env.d.ts", "new", false],
  ["docs/configuration.md", "new", false],
  [".env", "new", false],
])("writing %s (%s) needs a build: %s", (path, content, needsBuild) => {
  write("app/page.tsx", "same");
  const before = sourceHash(root);
  write(path, content);
  expect(sourceHash(root) !== before).toBe(needsBuild);
});

test("dependencies are installed when they match the lockfile", () => {
  const zod = (version) => ({ "node_modules/zod": { version } });
  const others = {
    "": { version: "1" },
    "node_modules/for-another-system": { version: "1", optional: true },
  };
  write("package-lock.json", { packages: { ...others, ...zod("4") } });
  expect(isInstalled(root)).toBe(false);

  for (const [packages, matches] of [
    [{}, false],
    [zod("3"), false],
    [zod("4"), true],
  ]) {
    write("node_modules/.package-lock.json", { packages });
    expect(isInstalled(root)).toBe(matches);
  }
});
