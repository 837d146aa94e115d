import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { openVault } from "../../installation/vault.ts";
import { argumentsFor } from "./check-arguments.ts";
import { createMcpConnections } from "./connections.ts";
import { freePrefix, type McpServer, toolName } from "./mcp-server.ts";
import { readResult } from "./read-result.ts";

test("names are valid for every provider, and differ", () => {
  const first = freePrefix("Café Wiki", []);
  const prefixes = [first, freePrefix("cafe-wiki", [first]), freePrefix("天気", [])];
  expect(prefixes).toEqual(["cafewiki", "cafewiki2", "server"]);
  const tools = ["a_b", "a.b", "a b", "天", "気", `${"x".repeat(80)}1`, `${"x".repeat(80)}2`];
  const names = prefixes.flatMap((prefix) => tools.map((name) => toolName({ prefix }, name)));
  expect(new Set(names).size).toBe(21);
  for (const name of names) expect(name).toMatch(/^[a-z][\w-]{0,62}$/);
});

test("arguments are checked and left as they are, whatever the schema holds", () => {
  const of = (word: object) =>
    argumentsFor({ type: "object", properties: { word, n: { default: 1 } }, required: ["word"] });
  expect(of({ type: "string" }).parse({ word: "a" })).toEqual({ word: "a" });
  expect(of({ type: "string" }).safeParse({ word: 1 }).success).toBe(false);
  expect(of({ $ref: "#/nowhere" }).safeParse({}).success).toBe(false);
  expect(of({ type: "string", pattern: "^(a+)+$" }).safeParse({ word: `${"a".repeat(60)}!` }).success).toBe(
    true,
  );
});

test("a result is fenced and cut", () => {
  const content = [
    { type: "audio", data: "AAAA", mimeType: "audio/wav" },
    { type: "text", text: "x".repeat(1e6) },
  ];
  expect(readResult({ content, isError: true }, String).text).toMatch(
    /^The tool reported an error.*\n> \[audio\/wav left out\]\n> x{9000,10000}\n> \[cut.*$/,
  );
});

test("a server that never answers is waited for once", async () => {
  const silent = createServer();
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => silent.close().closeAllConnections());
  const url = `http://127.0.0.1:${(silent.address() as AddressInfo).port}`;
  const server = {
    id: "a",
    version: 1,
    secrets: [],
    target: { kind: "http", url, privateNetwork: true },
  } as unknown as McpServer;
  const connections = createMcpConnections(openVault("a secret"));
  const never = new AbortController().signal;
  await expect(connections.open(server, { ms: 50 }, never)).rejects.toThrow(/in time|still starting/);
  await expect(connections.open(server, { ms: 600_000 }, never)).rejects.toThrow("in time");
  await connections.close();
});
