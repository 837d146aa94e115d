import { sql } from "drizzle-orm";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../db/open-database.ts";
import { accounts, models, personas, spaces } from "../db/schema/index.ts";
import { createServerDatabase, TEST_SERVER_URL } from "../e2e/support/test-database.ts";
import { PROCESS_ROLES } from "../server/processes/roles.ts";
import { loadConfig } from "./environment/load-config.ts";
import { wire } from "./wire.ts";

test.runIf(TEST_SERVER_URL)("processes that start together set an empty database up once", async () => {
  const { url, drop } = await createServerDatabase(TEST_SERVER_URL);
  onTestFinished(drop);
  async function open(password: string, secret = "the same secret") {
    const config = loadConfig(
      {
        ...{ DATABASE_URL: url, TROUPE_DATABASE_POOL: "3", TROUPE_OWNER_PASSWORD: password },
        ...{ TROUPE_MODEL_PROVIDER: "openai", TROUPE_MODEL: "any-model", TROUPE_EMBEDDINGS: "off" },
      },
      import.meta.dirname,
    );
    const database = await openDatabase(config);
    onTestFinished(database.close);
    const troupe = await wire({ config, database, secret, log: pino({ level: "silent" }) });
    onTestFinished(troupe.stop);
    return troupe;
  }
  const startAll = (password: string) =>
    Promise.all(
      PROCESS_ROLES.map(async (role) => {
        const troupe = await open(password);
        await troupe.start({ roles: [role] });
        return troupe.services.db;
      }),
    );

  const [db] = await startAll("the first password");
  for (const table of [accounts, models, personas, spaces]) expect(await db.$count(table)).toBe(1);
  const twice = sql`select from drizzle.__drizzle_migrations group by hash having count(*) > 1`;
  expect(await db.execute(twice)).toHaveLength(0);

  const [before] = await db.select().from(accounts);
  await startAll("the second password");
  expect(await db.select().from(accounts)).toMatchObject([{ sessionVersion: before.sessionVersion + 1 }]);
  await expect(open("any password", "another secret")).rejects.toThrow(/TROUPE_SECRET.*the same key/);
});
