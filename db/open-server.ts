import postgres, { type Sql } from "postgres";
import { CLIENT_OPTIONS, shareClient } from "./client.ts";
import type { Database } from "./database.ts";
import { DatabaseError } from "./database-error.ts";
import { countMigrations, migrate } from "./migrate.ts";

// The driver would wait up to 20 s between attempts, and a job lapses if its worker is not back well before that.
const OPTIONS = { ...CLIENT_OPTIONS, connect_timeout: 10, backoff: () => 0.25 + Math.random() / 4 };

export async function openServer(url: string, migrationsFolder: string, pool = 20): Promise<Database> {
  await migrateOnce(url, migrationsFolder);

  const sql = postgres(url, { ...OPTIONS, max: pool, idle_timeout: 60 });
  const { db, bossDb } = shareClient(sql);
  return {
    kind: "postgres",
    db,
    bossOptions: { db: bossDb },
    async listen(channel, onPayload, onReconnect) {
      // The driver also reports the first connection, at which nothing can have been missed.
      let listening = false;
      await sql.listen(channel, onPayload, () => listening && onReconnect?.());
      listening = true;
    },
    close: () => sql.end({ timeout: 5 }),
  };
}

/** Processes that start together take turns. The lock goes with the connection, however that ends. */
async function migrateOnce(url: string, migrationsFolder: string): Promise<void> {
  const sql = await connect(url);
  try {
    await sql`select pg_advisory_lock(hashtext('troupe migrations'))`;
    const { pending } = await countMigrations(sql, migrationsFolder);
    if (pending > 0) await migrate(sql, migrationsFolder);
  } finally {
    await sql.end({ timeout: 5 });
  }
}

export async function connect(url: string): Promise<Sql> {
  let sql: Sql | undefined;
  try {
    sql = postgres(url, { ...OPTIONS, max: 1, max_lifetime: null });
    await sql`select 1`;
    return sql;
  } catch (cause) {
    await sql?.end({ timeout: 0 });
    throw new DatabaseError("unreachable", explainRefusal(cause), { cause });
  }
}

/** Repeats no part of the URL: with a typing mistake, any part of it may be the password. */
function explainRefusal(error: unknown): string {
  const code = error instanceof Error && "code" in error ? String(error.code) : "no answer";
  if (code === "3D000") {
    return "The database that DATABASE_URL names does not exist. Create it, or correct the name.";
  }
  if (code.startsWith("28")) {
    return "The Postgres server refused the sign-in. Check the user, password and sslmode in DATABASE_URL.";
  }
  if (/CERT|TLS|SSL/.test(code)) {
    return `No secure connection to the Postgres server could be made (${code}). Check sslmode and sslrootcert in DATABASE_URL.`;
  }
  return `The Postgres server in DATABASE_URL cannot be reached (${code}). Check its host and port, and that it is running.`;
}
