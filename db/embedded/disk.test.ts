import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../e2e/support/empty-place.ts";
import { copyEmptyDatabase } from "../../e2e/support/test-database.ts";
import { finishSwap } from "./finish-swap.ts";
import { tidy } from "./keep-tidy.ts";
import { startEngine } from "./start-engine.ts";

async function emptyFolder() {
  const dataDir = scratchFolder();
  await copyEmptyDatabase(dataDir);
  return { dataDir, folder: join(dataDir, "database") };
}

test.runIf(process.platform === "linux")(
  "a disk that fills up ends the engine by name, and loses nothing",
  async () => {
    const { folder } = await emptyFolder();
    const script = `
    const { startEngine } = await import(${JSON.stringify(new URL("start-engine.ts", import.meta.url))});
    const failure = Promise.withResolvers();
    const { sql } = await startEngine(process.argv[1], { onFailure: failure.resolve });
    await sql\`create table notes (body text)\`;
    await sql\`select \${"\\n2027-01-01 00:00:00.000 UTC [42] PANIC:  only somebody's words"}::text::int\`.catch(() => {});
    let saved = 0;
    const insert = () => sql\`insert into notes select repeat('x', 1000) from generate_series(1, 500)\`;
    while (await insert().catch(() => false)) saved += 500;
    console.log(JSON.stringify({ saved, message: (await failure.promise).message }));
    process.exit();`;
    // No file may be written past 12 MB, which the log reaches first.
    const limited = ["-c", 'ulimit -f 12288; exec "$@"', "bash", process.execPath, "--no-wasm-tier-up"];
    const { stdout, stderr } = spawnSync("bash", [
      ...limited,
      "--input-type=module",
      "--eval",
      script,
      folder,
    ]);
    expect(String(stderr)).toBe("");
    const { saved, message } = JSON.parse(String(stdout));
    expect(message).toMatch(/disk that holds .* is full\. Free some space/);
    expect(saved).toBeGreaterThan(0);

    const { sql, stop } = await startEngine(folder);
    onTestFinished(stop);
    expect([...(await sql`select count(*)::int from notes`)]).toEqual([{ count: saved }]);
  },
);

test("a busy table and the log stay small", async () => {
  const { folder } = await emptyFolder();
  const { sql, stop } = await startEngine(folder);
  onTestFinished(stop);
  await sql`create table jobs (id serial primary key, data text)`;
  const sizes = [];
  for (let round = 0; round < 8; round++) {
    await sql`insert into jobs (data) select md5(n::text) from generate_series(1, 3000) n`;
    await sql`delete from jobs`;
    // As if 16 MB of log had been written.
    await sql`select pg_switch_wal()`;
    await tidy(sql);
    sizes.push(Number((await sql`select pg_total_relation_size('jobs') as bytes`)[0].bytes));
  }
  expect(sizes.at(-1)).toBeLessThan(sizes[0] * 3);
  expect(readdirSync(join(folder, "pg_wal")).filter((name) => /^\d/.test(name)).length).toBeLessThanOrEqual(
    5,
  );
});

test("a restore that was killed between its two renames is finished", async () => {
  const { dataDir, folder } = await emptyFolder();
  renameSync(folder, `${folder}.restored`);
  await finishSwap(dataDir);
  expect(existsSync(join(folder, "PG_VERSION"))).toBe(true);
});
