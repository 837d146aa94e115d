import { setTimeout as sleep } from "node:timers/promises";
import type { Sql } from "postgres";
import { connectToServer } from "./connect-to-server.ts";
import { DatabaseError } from "./database-error.ts";

// The server takes a moment to notice that a process has gone.
const LOOKS = 10;
const LOOK_AGAIN_MS = 100;

/** Refuses while another Troupe is connected, and makes any that starts meanwhile wait, as for a migration. */
export async function holdServer(url: string, cleanup: AsyncDisposableStack): Promise<Sql> {
  const sql = await connectToServer(url);
  cleanup.defer(() => sql.end({ timeout: 5 }));
  for (let look = 0; look < LOOKS; look++) {
    const [alone] = await sql`
      select 1 where pg_try_advisory_lock(hashtext('troupe migrations')) and not exists (
        select from pg_stat_activity
        where datname = current_database() and pid <> pg_backend_pid() and application_name like 'troupe%')`;
    if (alone) return sql;
    await sleep(LOOK_AGAIN_MS);
  }
  throw new DatabaseError("in_use", "Another Troupe is using the database in DATABASE_URL.");
}
