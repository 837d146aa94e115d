import { sql } from "drizzle-orm";
import { found } from "../errors.ts";
import { setupToken } from "../installation/setup.ts";
import type { Services } from "../services.ts";
import { checkBacklog } from "./check-backlog.ts";
import { checkBackups } from "./check-backups.ts";
import { checkBots } from "./check-bots.ts";
import { checkEmbeddings } from "./check-embeddings.ts";
import { checkModels } from "./check-models.ts";
import { checkProcesses } from "./check-processes.ts";
import { attempt, type Finding, sized, type Unreadable, unlessBlocked, verdictsOn } from "./finding.ts";

export const UP_TO_DATE = verdictsOn("migrations").ok("The database is up to date.");

/** The checks that need an up-to-date database and its key. None of them writes. */
export async function examine(
  services: Services,
  unreadable: Unreadable = () => undefined,
): Promise<Finding[]> {
  const checks = await Promise.all([
    attempt("owner", () => checkOwner(services)),
    attempt("backups", () => checkBackups(services)),
    attempt("processes", () => checkProcesses(services.db)),
    attempt("queue", () => checkBacklog(services.db)),
    unlessBlocked("models", unreadable, () => checkModels(services)),
    unlessBlocked("embeddings", unreadable, () => checkEmbeddings(services)),
    checkBots(services, unreadable),
  ]);
  return [verdictsOn("key").ok("The encryption key opens the database."), ...checks.flat()];
}

/** It reads only Postgres's own catalogue, so any database will do. */
export async function checkEngine({
  db,
  databaseKind,
}: Pick<Services, "db" | "databaseKind">): Promise<Finding[]> {
  type Facts = {
    version: string;
    bytes: number;
    enabled: string | null;
    offered: boolean;
    superuser: boolean;
  };
  const facts = await db.execute<Facts>(sql`
    select split_part(current_setting('server_version'), ' ', 1) as version,
      pg_database_size(current_database())::float8 as bytes,
      (select extversion from pg_extension where extname = 'vector') as enabled,
      exists (select from pg_available_extensions where name = 'vector') as offered,
      current_setting('is_superuser')::boolean as superuser`);
  const { version, bytes, enabled, offered, superuser } = found(facts, "database");
  const kind = databaseKind === "embedded" ? "Embedded Postgres" : "Postgres";
  const database = verdictsOn("database").ok(`${kind} ${version} answers, and holds ${sized(bytes)}.`);

  const { ok, warning, failed } = verdictsOn("pgvector");
  if (enabled) return [database, ok(`Version ${enabled} is enabled.`)];
  if (!offered)
    return [database, failed("The Postgres server lacks the pgvector extension. Install it there.")];
  return [
    database,
    superuser
      ? ok("The next start enables it.")
      : warning(
          'It is not enabled, and that usually takes a superuser. As one, run "CREATE EXTENSION vector" in this database.',
        ),
  ];
}

async function checkOwner(services: Services) {
  const { ok, warning } = verdictsOn("owner");
  return (await setupToken(services))
    ? warning(
        "Nobody owns this installation yet. Open the link that a start prints, or set TROUPE_OWNER_PASSWORD.",
      )
    : ok("The installation has an owner.");
}
