import { sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";

export type Digests = Record<string, { columns: string; rows: number; md5: string | null }>;

/** A hash of each table's rows. Given earlier digests, it takes the same tables and columns. */
export async function digestTables(db: Queryable, earlier?: Digests): Promise<Digests> {
  const tables = earlier
    ? Object.entries(earlier).map(([name, { columns }]) => ({ name, columns }))
    : await db.execute<{ name: string; columns: string }>(sql`
        select table_name as name, string_agg(quote_ident(column_name), ', ' order by ordinal_position) as columns
        from information_schema.columns where table_schema = 'public' group by 1 order by 1`);
  const digests: Digests = {};
  for (const { name, columns } of tables) {
    const [digest] = await db.execute<{ rows: number; md5: string | null }>(
      sql.raw(`select count(*)::int as rows, md5(string_agg(line, '' order by line collate "C"))
        from (select row(${columns})::text as line from "${name}") lines`),
    );
    digests[name] = { columns, ...digest };
  }
  return digests;
}
