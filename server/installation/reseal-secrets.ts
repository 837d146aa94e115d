import { randomBytes } from "node:crypto";
import { sql } from "drizzle-orm";
import { readTables } from "../../db/backups/catalogue.ts";
import type { Tx } from "../../db/database.ts";
import { TroupeError } from "../errors.ts";
import type { Vault } from "./vault.ts";

interface SealedColumn {
  table: string;
  column: string;
  /** What it holds, for somebody who has to enter it again. */
  holds: string;
  /** Its text when it holds no secret. */
  empty?: string;
}

/** Every column that holds what a vault has encrypted, but for the installation's own. A test finds one that is missing. */
export const SEALED_COLUMNS: SealedColumn[] = [
  { table: "providers", column: "encrypted_key", holds: "providers' keys" },
  { table: "providers", column: "encrypted_spare_keys", holds: "providers' spare keys", empty: "{}" },
  { table: "bots", column: "encrypted_token", holds: "bots' tokens" },
  {
    table: "sign_in_apps",
    column: "encrypted_secret",
    holds: "the Client Secret for signing in with Discord",
  },
  { table: "search_engine", column: "encrypted_key", holds: "the search engine's key" },
  { table: "mcp_servers", column: "secrets", holds: "MCP servers' headers and variables", empty: "[]" },
];

/** It has no character that an array or JSON would escape, so it reads the same inside either. */
export const SEALED = /v1\.[\w-]{38,}/g;

export function opens(vault: Vault, sealed: string) {
  try {
    vault.decrypt(sealed);
    return true;
  } catch {
    return false;
  }
}

/**
 * Encrypts every stored secret for `to`. Without `from`, whose key is lost, they are removed instead. It goes by
 * the catalogue, since the database may be an earlier release's.
 */
export async function resealSecrets(tx: Tx, from: Vault | undefined, to: Vault) {
  const tables = await readTables(tx);
  const removed = new Set<string>();
  let count = 0;

  for (const { table: tableName, column: columnName, holds, empty = null } of SEALED_COLUMNS) {
    const table = tables.find(({ name }) => name === tableName);
    const column = table?.columns.find(({ name }) => name === columnName);
    if (!table || !column) continue;
    const [relation, field, type] = [table.quoted, column.quoted, column.type].map(sql.raw);
    const rows = await tx.execute<{ place: string; text: string }>(
      sql`select ctid::text as place, ${field}::text as text from ${relation} where ${field}::text ~ 'v1\\.'`,
    );
    for (const { place, text } of rows) {
      const reseal = (vault: Vault) => (sealed: string) => {
        if (!opens(vault, sealed)) throw unreadable(holds);
        count++;
        return to.encrypt(vault.decrypt(sealed));
      };
      if (!from) removed.add(holds);
      const value = from ? text.replace(SEALED, reseal(from)) : empty;
      await tx.execute(
        sql`update ${relation} set ${field} = ${value}::text::${type} where ctid = ${place}::text::tid`,
      );
    }
  }

  // A set-up link that is still open was printed under the old key, and is replaced like the sessions.
  await tx.execute(sql`update installation set secret_check = ${to.encrypt("troupe")},
    setup_token = case when setup_token is not null then ${to.encrypt(randomBytes(24).toString("base64url"))} end`);
  return { resealed: count, removed: [...removed] };
}

const unreadable = (holds: string) =>
  new TroupeError(
    "invalid",
    `The key does not open all of ${holds}, so nothing was changed. Enter them again in the dashboard, or add --forget-secrets.`,
  );
