import postgres, { type Sql } from "postgres";
import { CLIENT_OPTIONS } from "./client.ts";
import { DatabaseError } from "./database-error.ts";

// The driver would wait up to 20 s between attempts, and a job lapses if its worker is not back well before that.
export const SERVER_OPTIONS = {
  ...CLIENT_OPTIONS,
  connect_timeout: 10,
  backoff: () => 0.25 + Math.random() / 4,
};

/** One connection, which is never replaced, so that a lock lasts as long as it does. */
export async function connectToServer(url: string): Promise<Sql> {
  let sql: Sql | undefined;
  try {
    sql = postgres(url, { ...SERVER_OPTIONS, max: 1, max_lifetime: null });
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
