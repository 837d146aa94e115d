import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { createServerDatabase, TEST_SERVER_URL } from "../e2e/support/test-database.ts";
import { writeMigrations } from "../e2e/support/write-migrations.ts";
import { openServer } from "./open-server.ts";

const CREATE = "create table notes (body text); select pg_sleep(0.2); insert into notes values ('once')";

describe.runIf(TEST_SERVER_URL)("a Postgres server", () => {
  let scratch;
  let server;
  beforeEach(async () => {
    scratch = mkdtempSync(join(tmpdir(), "troupe-server-"));
    server = await createServerDatabase(TEST_SERVER_URL);
  });
  afterEach(async () => {
    await server.drop();
    rmSync(scratch, { recursive: true });
  });

  const open = (url, ...migrations) => openServer(url, writeMigrations(scratch, migrations));

  test("is migrated once by processes that start together", async () => {
    const databases = await Promise.all([1, 2, 3, 4].map(() => open(server.url, CREATE)));
    expect([...(await databases[0].db.execute(sql`select * from notes`))]).toEqual([{ body: "once" }]);
    await Promise.all(databases.map((database) => database.close()));
  });

  test("is refused by an older version", async () => {
    await (await open(server.url, CREATE, "select 1")).close();
    await expect(open(server.url, CREATE)).rejects.toMatchObject({ code: "too_new" });
  });

  test("says when the database does not exist", async () => {
    const url = Object.assign(new URL(server.url), { pathname: "no_such_database" });
    await expect(open(url.href, CREATE)).rejects.toThrow("does not exist. Create it");
  });

  test("says when the sign-in is refused", async () => {
    const url = Object.assign(new URL(server.url), { username: "no_such_user" });
    await expect(open(url.href, CREATE)).rejects.toThrow("refused the sign-in");
  });
});
