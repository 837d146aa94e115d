import { expect } from "@playwright/test";
import { startFakeModel } from "../fakes/models/index.ts";
import { test } from "./fixtures.ts";

test("doctor goes through a running Troupe, whose log is JSON lines alone", async ({ start }) => {
  await using model = await startFakeModel({ format: "openai", apiKey: "the right key" });
  const env = {
    // Only the embedded database has to be reached through the process that holds it.
    DATABASE_URL: undefined,
    ...{ TROUPE_MODEL_URL: model.url, TROUPE_MODEL: model.modelId, TROUPE_MODEL_KEY: "a canary key" },
    ...{ TROUPE_LOG_FORMAT: "json", TROUPE_LOG_LEVEL: "debug", TROUPE_API_KEY: "canary" },
  };
  const troupe = await start({ env });
  await fetch(`${troupe.url}/setup?token=canary`);
  // next-auth reports this through the console.
  await fetch(`${troupe.url}/api/auth/callback/credentials?password=canary`, { redirect: "manual" });

  const { status, stdout, stderr } = await troupe.run(["doctor", "--json"]);
  expect([status, stderr.split("\n").at(-2)]).toEqual([1, "1 check failed: models."]);
  expect(JSON.parse(stdout)).toEqual({
    status: "failed",
    checks: expect.arrayContaining([
      { check: "database", status: "ok", message: expect.stringContaining("Embedded Postgres") },
      { check: "models", status: "failed", message: expect.stringContaining("refused the key") },
    ]),
  });

  const log = (await troupe.kill("SIGTERM")).stderr;
  const levels = log
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).level);
  expect(levels).toEqual(expect.arrayContaining(["warn", "error"]));
  expect(log + stdout).not.toContain("canary");
});
