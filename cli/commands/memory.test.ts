import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runTroupe } from "../../e2e/support/spawn-troupe.ts";

test("memory import and memory search work with no Troupe running", { timeout: 120_000 }, async () => {
  const cwd = await mkdtemp(join(tmpdir(), "troupe-memory-"));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const memory = (args: string[], input?: string) =>
    runTroupe(["memory", ...args, "--server", "Archive", "--json"], {
      cwd,
      input,
      bin: join(import.meta.dirname, "../main.ts"),
    });
  const lines = Array.from({ length: 501 }, (_, id) => ({
    id,
    author: "Ada",
    text: id === 500 ? "The ferry leaves at noon" : `Note number ${id}`,
    at: "2024-05-08T13:56:00Z",
  }));
  await writeFile(join(cwd, "log.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n"));

  const imported = await memory(["import", "log.jsonl"]);
  expect(imported).toMatchObject({ status: 0, stderr: expect.stringContaining("Stored 500 of 501") });
  expect(JSON.parse(imported.stdout)).toMatchObject({
    added: 501,
    server: { name: "Archive", created: true },
  });
  const { stdout } = await memory(["search", "--limit", "1"], "\r\nWhen does the ferry leave?\r\n");
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([[], [{ id: "500", text: "The ferry leaves at noon", score: expect.any(Number) }]]);
});
