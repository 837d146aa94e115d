import { sql } from "drizzle-orm";
import type { Queryable } from "../database.ts";
import type { Footer } from "./format.ts";

export interface Table {
  name: string;
  /** Ready for a statement, as is a column's. */
  quoted: string;
  /** It changes when the table is emptied or rewritten. */
  file: string;
  pages: number;
  columns: { name: string; quoted: string; type: string }[];
}

/** Troupe's tables are whatever is in `public`, so a new one needs no mention here. Generated columns are left out. */
export async function readTables(db: Queryable): Promise<Table[]> {
  const tables = await db.execute<Table & Record<string, unknown>>(sql`
    select relname as name, format('public.%I', relname) as quoted, pg_relation_filenode(oid)::text as file,
      (pg_relation_size(oid) / current_setting('block_size')::int)::int as pages,
      (select json_agg(json_build_object(
          'name', attname, 'quoted', quote_ident(attname), 'type', format_type(atttypid, atttypmod)) order by attnum)
        from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns
    from pg_class c
    where relnamespace = 'public'::regnamespace and relkind = 'r' and relnatts > 0 and pg_has_role(relowner, 'usage')
      and not exists (select from pg_depend where objid = c.oid and deptype = 'e')
    order by relname`);
  return [...tables];
}

/** Every index is listed, since some are made while Troupe runs and no migration brings them back. */
export async function readFooter(db: Queryable): Promise<Footer> {
  const sequences = await db.execute<Footer["sequences"][number]>(sql`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = 'public' and last_value is not null order by 1`);
  const indexes = await db.execute<Footer["indexes"][number]>(sql`
    select relname as name, pg_get_indexdef(c.oid) as definition from pg_class c join pg_index on indexrelid = c.oid
    where relnamespace = 'public'::regnamespace and indisvalid and not indisprimary order by 1`);
  return { sequences: [...sequences], indexes: [...indexes] };
}

export async function exists(db: Queryable, relation: string) {
  return (await db.execute(sql`select 1 where to_regclass(${relation}) is not null`)).length > 0;
}

/** Null in a database that Troupe has migrated but never used. */
export async function readKeyCheck(db: Queryable) {
  if (!(await exists(db, "public.installation"))) return null;
  const [row] = await db.execute<{ secret_check: string }>(sql`select secret_check from installation`);
  return row?.secret_check ?? null;
}
