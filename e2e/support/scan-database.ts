import { sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";

/** Each "table: word" where a row holds one of these lower-case words, in any column of any schema. */
export async function scanDatabase(db: Db, words: string[]) {
  const tables = await db.execute<{ name: string }>(sql`
    select format('%I.%I', table_schema, table_name) as name from information_schema.tables
    where table_type = 'BASE TABLE' and table_schema not in ('pg_catalog', 'information_schema')`);
  const everything = tables.map(({ name }) =>
    sql.raw(`select '${name}' as name, lower(string_agg(t::text, ' ')) as rows from ${name} t`),
  );
  const contents = await db.execute<{ name: string; rows: string | null }>(
    sql.join(everything, sql` union all `),
  );
  // Bytes are written in hexadecimal.
  const forms = (word: string) => [word, Buffer.from(word).toString("hex")];
  return contents.flatMap(({ name, rows }) =>
    words
      .filter((word) => forms(word).some((form) => rows?.includes(form)))
      .map((word) => `${name}: ${word}`),
  );
}
