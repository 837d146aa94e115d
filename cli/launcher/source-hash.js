import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = ["app", "db", "public", "server"];
const ROOT_FILES = /^(package-lock\.json|tsconfig\.json|[\w.-]+\.(ts|mjs))$/;
const IGNORED = /\.test\.tsx?$|^next-env\.d\.ts$/;

/**
 * A fingerprint of everything that the pages are built from. It reads contents, not times, which a
 * checkout or a copy would change.
 * @param {string} root
 */
export function sourceHash(root) {
  const inFolders = FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
  );
  const files = [...readdirSync(root).filter((name) => ROOT_FILES.test(name)), ...inFolders].filter(
    (path) => !IGNORED.test(path) && statSync(join(root, path), { throwIfNoEntry: false })?.isFile(),
  );

  const hash = createHash("sha256");
  for (const path of files.sort()) hash.update(`\0${path}\0`).update(readFileSync(join(root, path)));
  return hash.digest("hex");
}
