import { createHash } from "node:crypto";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createGzip } from "node:zlib";
import type { Database } from "../database.ts";
import { DatabaseError } from "../database-error.ts";
import { MIGRATIONS_FOLDER } from "../migrate.ts";
import { readFooter, readKeyCheck, readTables } from "./catalogue.ts";
import { withEmbeddedSnapshot } from "./embedded-snapshot.ts";
import { FORMAT, type Header, VERSION } from "./format.ts";
import { knownMigrations, lastMigration } from "./migration-log.ts";
import { readRows } from "./read-rows.ts";
import { type Snapshot, withServerSnapshot } from "./snapshot.ts";

export interface BackupSource extends Pick<Database, "kind" | "db"> {
  migrationsFolder?: string;
  /** Troupe is running on it, so the embedded database's one connection is left free half of the time. */
  inUse?: boolean;
}

// A download that stands still would hold its snapshot, and the next backup, for ever.
const STALLED_MS = 5 * 60_000;

const toLine = (value: object) => `${JSON.stringify(value)}\n`;

/** The bytes of a backup, made as fast as they are read. Destroying the stream gives the backup up. */
export function streamBackup(source: BackupSource): Readable {
  const { kind, db, inUse } = source;
  // Its reader finds an error there, even one that came before it began to read.
  const gzip = createGzip({ level: 3 }).on("error", () => {});
  const write = (text: string) =>
    new Promise<void>((resolve, reject) => {
      // A write that is under way when the reader leaves is never called back.
      const left = () => {
        clearTimeout(stalled);
        reject(new DatabaseError("backup_failed", "The backup was given up, since nothing was reading it."));
      };
      const stalled = setTimeout(left, STALLED_MS);
      gzip.once("close", left).write(text, (error) => {
        clearTimeout(stalled);
        gzip.off("close", left);
        if (error) reject(error);
        else resolve();
      });
    });

  const withSnapshot = kind === "embedded" ? withEmbeddedSnapshot : withServerSnapshot;
  withSnapshot(db, async (snapshot) => {
    const hash = createHash("sha256");
    let asked = performance.now();
    for await (const text of linesOf(snapshot, source)) {
      const rest = inUse && kind === "embedded" && sleep(performance.now() - asked);
      hash.update(text);
      await Promise.all([write(text), rest]);
      asked = performance.now();
    }
    return hash.digest("hex");
  }).then(
    (sha256) => gzip.end(toLine({ sha256 })),
    (error) => gzip.destroy(error),
  );
  return gzip;
}

async function* linesOf(snapshot: Snapshot, { kind, migrationsFolder = MIGRATIONS_FOLDER }: BackupSource) {
  const { db, tables } = snapshot;
  const migration = await lastMigration(db, knownMigrations(migrationsFolder));
  if (!migration)
    throw new DatabaseError(
      "missing",
      "Troupe has never used this database, so there is nothing to back up.",
    );
  const madeAt = new Date().toISOString();
  const keyCheck = await readKeyCheck(db);
  yield toLine({
    format: FORMAT,
    version: VERSION,
    madeAt,
    from: kind,
    migration,
    keyCheck,
  } satisfies Header);

  for (const table of tables) {
    yield toLine({ table: table.name, columns: table.columns.map(({ name }) => name) });
    yield* readRows(snapshot, table);
  }
  yield toLine(await readFooter(db));
  await refuseRewritten(snapshot);
}

/** No snapshot holds against a table that is emptied at a stroke, as the embeddings are when their model changes. */
async function refuseRewritten({ db, tables }: Snapshot) {
  const files = new Set((await readTables(db)).map(({ file }) => file));
  const rewritten = tables.find(({ file }) => !files.has(file));
  if (!rewritten) return;
  throw new DatabaseError(
    "backup_failed",
    `The table ${rewritten.name} was rebuilt while the backup was being made. Try again.`,
  );
}
