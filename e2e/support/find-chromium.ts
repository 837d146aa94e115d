import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A Chromium on PATH. Without one, Playwright uses its own. */
export function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return ["chromium-headless-shell", "chromium", "chromium-browser"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}
