import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Variables } from "./spawn-troupe.ts";
import { copyMigratedDatabase, createMigratedDatabase, TEST_SERVER_URL } from "./test-database.ts";

export interface InstallationOptions {
  env?: Variables;
  /** A folder of the test's own, used as it is, with the embedded database, and not removed. */
  dataDir?: string;
}

/** A folder and a migrated database, on the server in TEST_DATABASE_URL if there is one, and their variables. */
export async function prepareInstallation({ env, dataDir: ownDataDir }: InstallationOptions) {
  const cwd = await mkdtemp(join(tmpdir(), "troupe-e2e-"));
  const dataDir = ownDataDir ?? join(cwd, "data");
  const providesDatabase = !ownDataDir && !(env && "DATABASE_URL" in env);
  const onServer =
    providesDatabase && TEST_SERVER_URL ? await createMigratedDatabase(TEST_SERVER_URL) : undefined;
  if (!ownDataDir && !onServer && !env?.DATABASE_URL) await copyMigratedDatabase(dataDir);

  const variables: Variables = { PORT: "0", TROUPE_DATA_DIR: dataDir, DATABASE_URL: onServer?.url, ...env };
  async function remove() {
    await onServer?.drop();
    await rm(cwd, { recursive: true, force: true });
  }
  return { cwd, dataDir, variables, remove };
}
