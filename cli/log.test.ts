import { JSONParseError } from "ai";
import { DrizzleQueryError } from "drizzle-orm";
import { expect, test } from "vitest";
import { z } from "zod";
import { openVault } from "../server/installation/vault.ts";
import { logFailure } from "../server/log-failure.ts";
import { watchedVault } from "../server/monitoring/hide-secrets.ts";
import { captureConsole } from "./capture-console.ts";
import { parseConfig } from "./environment/load-config.ts";
import { createLog, logFor } from "./log.ts";

function logged(use) {
  const lines = [];
  use(createLog(undefined, (line) => lines.push(line.replace(/^\S+ /, ""))));
  return lines;
}

test("is quiet until something is wrong, and then gives one line with the causes", () => {
  const err = new Error("No reply", { cause: new Error("Timed out") });
  const lines = logged((log) => {
    log.info("Connected");
    log.warn({ err, run: 7 }, "Retrying");
  });
  expect(lines).toEqual(["WARN Retrying run=7: No reply ← Timed out"]);
});

test("keeps the stack of an error, but not its properties or a query's parameters", () => {
  const err = Object.assign(
    new DrizzleQueryError("select $1", ["private\n  at home"], new Error("Deadlock")),
    {
      headers: { authorization: "private" },
    },
  );
  const [line] = logged((log) => log.error({ err }, "Saving"));
  expect(line).toMatch(/^ERROR Saving: Failed query: select \$1 ← Deadlock\n +at /);
  expect(line).not.toMatch(/private|at home/);
});

test("writes one JSON object a line when asked to", () => {
  const lines = [];
  const log = logFor(parseConfig({ TROUPE_LOG_FORMAT: "json" }, "."), (line) => lines.push(line));
  log.warn({ runId: "7" }, "Two\nlines");
  logFailure(log, "Saving", new RangeError("Too far", { cause: new Error("Deadlock") }));
  expect(lines.join()).not.toContain("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { time: expect.stringMatching(/Z$/), level: "warn", msg: "Two\nlines", runId: "7" },
    {
      time: expect.any(String),
      level: "error",
      msg: "Saving failed",
      err: {
        causes: ["RangeError: Too far", "Deadlock"],
        frames: expect.arrayContaining([expect.stringContaining("log.test.ts")]),
      },
    },
  ]);
});

function thrownBy(act) {
  try {
    act();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}

const SAID = `canary's "word"\n    at canary`;

test.each([
  ["JSON", thrownBy(() => JSON.parse(SAID))],
  ["an argument", thrownBy(() => Buffer.alloc(SAID))],
  ["a number", thrownBy(() => BigInt(SAID))],
  ["a pattern", thrownBy(() => new RegExp(`(${SAID}`))],
  ["a schema", thrownBy(() => z.strictObject({}).parse({ [SAID]: 1 }))],
  ["a model's answer", new JSONParseError({ text: SAID, cause: thrownBy(() => JSON.parse(SAID)) })],
  ["a plain object", { message: `Cannot read "${SAID}"`, job: SAID }],
])("an error about %s does not repeat the value", (_case, err) => {
  const lines = logged((log) => {
    log.error({ err }, "Reading");
    log.error({ err });
    logFailure(log, "Reading", err);
  });
  expect(lines).toHaveLength(3);
  expect(lines.join()).not.toMatch(/canary|word/);
});

test.each([
  "postgres://troupe:canary@db.example.com/troupe",
  "https://discord.com/api/webhooks/123/canary-Token_1/messages/4",
  "https://api.telegram.org/bot123:canary-Token/getMe",
  "https://search.example.com/?q=canary",
  "GET /setup?token=canary",
  "authorization: Bearer canary-token",
  "x.example.com refused the request. It said: “canary”",
  'Telegram refused the request (Unsupported start tag "canary"). Report it.',
])("hides what is private in %s", (text) => {
  const [line] = logged((log) => log.warn(text));
  expect(line).toContain(text.slice(0, 10));
  expect(line).not.toContain("canary");
});

test("hides a secret of the environment or the database wherever it turns up", () => {
  const lines = [];
  const log = logFor(parseConfig({ DISCORD_TOKEN: "the-canary-token" }, "."), (line) => lines.push(line));
  const vault = openVault("any");
  const stored = watchedVault(vault).decrypt(vault.encrypt("the-canary-key"));
  log.error({ err: new Error(`No to ${stored}`), given: ["the-canary-token"] }, "Refused the-canary-token");
  expect(lines[0]).toContain('Refused [secret] given=["[secret]"]: No to [secret]');
});

test("what a library prints goes through the log, without its objects, until that is undone", () => {
  const { error } = console;
  const lines = logged((log) => {
    using _ = captureConsole(log);
    console.log("Chatter");
    console.warn("\x1b[33mSlow\x1b[0m", { body: "canary" });
    console.error("⨯", new DrizzleQueryError("select $1", ["canary"], new Error("Deadlock")));
  });
  expect(lines).toEqual([
    "WARN Slow",
    expect.stringMatching(/^ERROR ⨯: Failed query: select \$1 ← Deadlock\n/),
  ]);
  expect(lines.join()).not.toContain("canary");
  expect(console.error).toBe(error);
});
