import { expect, test } from "vitest";
import { TEST_SERVER_URL } from "../support/test-database.ts";
import { checkOutcomes, REPLIED } from "./check-outcomes.ts";
import { DISCORD_MISHAPS } from "./disturb-discord.ts";
import { proxyPostgres } from "./proxy-postgres.ts";
import { runFaults } from "./run-faults.ts";
import { MODEL_MISHAPS } from "./script-model.ts";

// Silence only costs its time limit, which the full run can afford.
const isQuick = (mishap: string) => !/no answer|long/.test(mishap);

test("through kills, cuts and refusals, each message gets one outcome", { timeout: 600_000 }, async () => {
  await using postgres = TEST_SERVER_URL ? await proxyPostgres(TEST_SERVER_URL) : undefined;
  const { evidence, faults, crashes, log } = await runFaults({
    ...{ seed: 1, messages: 30, perSecond: 3, servers: 1, postgres, patienceMs: 120_000, oneIn: 6 },
    roles: ["all"],
    blows: postgres ? ["every worker", "postgres", "session"] : ["every worker", "session"],
    discordMishaps: DISCORD_MISHAPS.filter(isQuick),
    modelMishaps: MODEL_MISHAPS.filter(isQuick),
  });
  const { outcomes, violations } = checkOutcomes(evidence);
  expect([...violations, ...crashes], log).toEqual([]);
  expect([...outcomes.values()]).toContain(REPLIED);
  for (const kind of ["kill -9", "Discord", "model"]) expect([...faults.keys()].join()).toContain(kind);
});
