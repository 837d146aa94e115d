import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sql } from "postgres";
import { shareClient } from "./client.ts";
import { connectToServer } from "./connect-to-server.ts";
import type { Database } from "./database.ts";
import { DatabaseError } from "./database-error.ts";
import { finishSwap } from "./embedded/finish-swap.ts";
import { lockFolder } from "./embedded/lock-folder.ts";
import { startEngine } from "./embedded/start-engine.ts";
import { holdServer } from "./hold-server.ts";
import type { DatabaseOptions } from "./open-database.ts";
import { refuseRoot } from "./refuse-root.ts";

/**
 * Opens the database without creating or migrating it, whichever release wrote it. With `alone`, a server that
 * another Troupe uses is refused, as an embedded database always is.
 */
export async function openAsItIs(
  { dataDir, databaseUrl }: DatabaseOptions,
  cleanup: AsyncDisposableStack,
  { alone = false } = {},
): Promise<Pick<Database, "kind" | "db"> & { client: Sql }> {
  if (databaseUrl) {
    const sql = alone
      ? await holdServer(databaseUrl, cleanup)
      : cleanup.adopt(await connectToServer(databaseUrl), (client) => client.end({ timeout: 5 }));
    return { kind: "postgres", db: shareClient(sql).db, client: sql };
  }

  const folder = join(dataDir, "database");
  if (existsSync(dataDir)) {
    cleanup.defer(lockFolder(dataDir));
    await finishSwap(dataDir);
  }
  if (!existsSync(folder)) {
    throw new DatabaseError(
      "missing",
      `There is no database in ${dataDir}. Run this where you start Troupe, or set TROUPE_DATA_DIR.`,
    );
  }
  refuseRoot(folder);
  const engine = await startEngine(folder);
  cleanup.defer(engine.stop);
  return { kind: "embedded", db: shareClient(engine.sql).db, client: engine.sql };
}
