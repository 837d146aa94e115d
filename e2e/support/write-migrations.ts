import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Writes scripts into a new folder under `parent`, in the layout of drizzle-kit, and returns the folder. */
export function writeMigrations(parent: string, scripts: string[]): string {
  const folder = mkdtempSync(join(parent, "migrations-"));
  const entries = scripts.map((script, index) => {
    writeFileSync(join(folder, `${index}.sql`), script);
    return { tag: String(index), when: index + 1, breakpoints: true };
  });
  mkdirSync(join(folder, "meta"));
  writeFileSync(join(folder, "meta/_journal.json"), JSON.stringify({ entries }));
  return folder;
}
