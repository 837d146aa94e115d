import { DrizzleQueryError } from "drizzle-orm";
import { expect, test } from "vitest";
import { createLog } from "./log.ts";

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
