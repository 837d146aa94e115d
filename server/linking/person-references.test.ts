import { getTableName, sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { openTestDatabase } from "../../e2e/support/test-database.ts";
import { FOLDS } from "./fold-duplicates.ts";
import { PERSON_REFERENCES } from "./person-references.ts";

const snake = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

test("a link follows every column of the real database that names a person, and can break no unique key", async () => {
  const database = await openTestDatabase();
  onTestFinished(() => database.close());
  const followed = Object.values(PERSON_REFERENCES)
    .flat()
    .map((column) => `${getTableName(column.table)}.${snake(column.name)}`);
  const naming = await database.db.execute<{ name: string }>(sql`
    select conrelid::regclass || '.' || attname as name from pg_constraint
    join pg_attribute on attrelid = conrelid and attnum = any(conkey) where confrelid = 'people'::regclass
    union
    select table_name || '.' || column_name from information_schema.columns
    where table_schema = 'public' and udt_name in ('uuid', '_uuid')
      and column_name ~ '(person|people|author|actor|user|owner|holder|member|subject|private_to|_by$)(_ids?)?$'`);
  expect(naming.length).toBeGreaterThan(30);
  expect(naming.map(({ name }) => name).filter((name) => !followed.includes(name))).toEqual([]);

  const uniqueKeys = await database.db.execute<{ table: string; columns: string[] }>(sql`
    select indrelid::regclass::text as table, array_agg(attname::text) as columns from pg_index
    join pg_attribute on attrelid = indrelid and attnum = any(indkey) where indisunique group by indexrelid, indrelid`);
  const personal = uniqueKeys
    .filter(({ table, columns }) => columns.some((column) => followed.includes(`${table}.${column}`)))
    .map(({ table, columns }) => `${table}: ${columns.toSorted()}`);
  const folded = FOLDS.map(({ table, key }) => `${getTableName(table)}: ${[...key, "person_id"].toSorted()}`);
  // Two people who both have an account are never linked.
  expect(personal.toSorted()).toEqual([...folded, "accounts: person_id"].toSorted());
});
