import { expect, test } from "vitest";
import { loadConfig } from "./load-config.ts";
import { readRoles } from "./read-roles.ts";

const DATABASE_URL = "postgres://troupe@db/troupe";
const configOf = (env: Record<string, string>) => loadConfig(env, import.meta.dirname);

test("roles come from the flag, else from the variable, else are all", () => {
  const config = configOf({ DATABASE_URL, TROUPE_ROLE: "Worker, gateway" });
  expect(readRoles(undefined, config)).toEqual(["gateway", "worker"]);
  expect(readRoles(["worker,web", "web"], config)).toEqual(["web", "worker"]);
  expect(readRoles(undefined, configOf({}))).toEqual(["web", "gateway", "worker"]);
  expect(readRoles(["all"], configOf({}))).toEqual(["web", "gateway", "worker"]);
});

test("an unknown role, and a split of the embedded database, are refused with the cause", () => {
  expect(() => readRoles(["wroker"], configOf({ DATABASE_URL }))).toThrow("--role must be web, gateway");
  expect(() => configOf({ TROUPE_ROLE: "web," })).toThrow("TROUPE_ROLE must be web, gateway");
  expect(() => readRoles(["web"], configOf({}))).toThrow("needs DATABASE_URL");
});
