import type { Logger } from "pino";
import type { DatabaseError } from "../db/database-error.ts";
import { openDatabase } from "../db/open-database.ts";
import type { Config } from "../server/config.ts";
import { logActivity } from "../server/monitoring/log-activity.ts";
import { finishRotation } from "./environment/key-files.ts";
import { withSecret } from "./environment/with-secret.ts";
import { removeOperatorFile } from "./operator-file.ts";

/** Opens the database and wires Troupe to it, without starting anything. `cleanup` closes the database. */
export async function openTroupe(
  config: Config,
  log: Logger,
  cleanup: AsyncDisposableStack,
  onFailure?: (error: DatabaseError) => void,
) {
  // Loading blocks this thread, on a busy machine for long enough to run out a server's time to connect.
  if (config.databaseUrl) await import("./wire.ts");
  // The embedded engine starts in its own thread, so the code loads meanwhile.
  const [database, { wire }] = await Promise.all([
    openDatabase({ ...config, onFailure }),
    import("./wire.ts"),
  ]);
  cleanup.defer(() => database.close());

  // This process holds the folder now, so such a file was left by one that was killed.
  if (database.kind === "embedded") removeOperatorFile(config.dataDir);
  await finishRotation(config, database.db);
  const troupe = await withSecret(config, (secret) => wire({ config, database, secret, log }));
  logActivity(troupe.services.activity, log);
  return troupe;
}
