import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Sql } from "postgres";
import { shareClient } from "../client.ts";
import { EXTENSION, removeDrafts } from "./backup-folder.ts";
import { backUpBeforeMigration } from "./before-migration.ts";
import { saveBackup } from "./save-backup.ts";
import { streamBackup } from "./stream-backup.ts";

export function backUpServer(sql: Sql, folder: string, nextMigration: number, migrationsFolder: string) {
  return backUpBeforeMigration(folder, nextMigration, async (name) => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await removeDrafts(folder);
    const source = { kind: "postgres", db: shareClient(sql).db, migrationsFolder } as const;
    await saveBackup(join(folder, name + EXTENSION), () => streamBackup(source));
    return name + EXTENSION;
  });
}
