import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { auditEntries, mcpServers, models, toolRules } from "../../../db/schema/index.ts";
import { REFERENCE_SERVER, startReferenceServer } from "../../../e2e/fakes/mcp.ts";
import { ownerSession } from "../../../e2e/support/owner-session.ts";
import { runningWith } from "../../../e2e/support/processes.ts";
import { startTavern } from "../../../e2e/support/start-tavern.ts";

const KEY = "key-for-the-almanac";
const named = (name: string) => `mcp_almanac_${name}`;

async function start() {
  const t = await startTavern();
  // The default window has no room for all of the reference server's tools beside Troupe's own.
  await t.db.update(models).set({ contextWindow: 32_000 });
  const spaceId = t.tavernId;
  const owner = (await ownerSession(t)).api;
  function ask(calls: Record<string, object>) {
    t.model.queue({ calls: Object.entries(calls).map(([name, input]) => ({ name: named(name), input })) });
    t.ada.mention(t.general, "Look it up");
  }
  return {
    t,
    spaceId,
    owner,
    ask,
    admin: (await t.signedInAs({ [spaceId]: "admin" })).api,
    listed: async (name: string) =>
      (await owner.tools.list.query({ spaceId })).find((tool) => tool.name === named(name)),
    async allow(...names: string[]) {
      for (const name of names) {
        await owner.tools.setPolicy.mutate({
          scope: { spaceId },
          tool: named(name),
          policy: "allow",
          caller: "member",
        });
      }
    },
    /** What the model is told of these calls. */
    async results(calls: Record<string, object>) {
      ask(calls);
      expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
      return t.model.lastRequest().toolResults;
    },
  };
}

const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

test("the reference server over Streamable HTTP", async () => {
  const [remote, { t, spaceId, owner, admin, ask, listed, allow, results }] = await Promise.all([
    startReferenceServer(),
    start(),
  ]);
  onTestFinished(remote.close);
  const target = { kind: "http", url: remote.url } as const;
  const server = {
    name: "Almanac",
    spaceId,
    target,
    secrets: [{ name: "Authorization", value: `Bearer ${KEY}` }],
  };

  const { id, problem } = await admin.mcp.add.mutate(server);
  expect(problem).toContain("not public. The owner can edit");
  expect(remote.requests).toEqual([]);
  const kept = {
    ...server,
    secrets: [{ name: "Authorization" }],
    target: { ...target, privateNetwork: true },
  };
  const moved = { ...kept, target: { ...kept.target, url: `${remote.url}/other` } };
  await expect(owner.mcp.update.mutate({ id, version: 1, server: moved })).rejects.toThrow(
    "Enter a value for Authorization",
  );
  expect(await owner.mcp.update.mutate({ id, version: 1, server: kept })).toMatchObject({ problem: null });
  expect(remote.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(await admin.mcp.list.query({ spaceId })).toMatchObject([{ setup: null }]);
  expect(await listed("get-sum")).toMatchObject({
    policy: { value: "ask" },
    help: expect.stringContaining("sum"),
  });
  expect((await owner.tools.list.query({ spaceId: t.homeId })).filter(({ server }) => server)).toEqual([]);

  await allow("echo", "get-sum", "get-tiny-image", "trigger-long-running-operation");
  expect(
    await results({ echo: { message: `one\n${KEY}` }, "get-sum": { a: "two" }, "get-tiny-image": {} }),
  ).toEqual(matching(/untrusted data.*\n> Echo: one\n> \[hidden\]$/, /not accepted/, /image/));
  expect(remote.received("tools/call")).toHaveLength(2);
  expect(t.general.posts.at(-1)?.files).toHaveLength(1);

  ask({ "trigger-long-running-operation": { duration: 600, steps: 1 } });
  await expect.poll(() => remote.received("tools/call")).toHaveLength(3);
  await t.api.runs.stop.mutate({ id: (await t.api.runs.list.query({})).items[0].id });
  expect(await t.ran(1)).toMatchObject([{ state: "cancelled" }]);
  await expect.poll(() => remote.received("notifications/cancelled")).toHaveLength(1);

  // It restarts, and one of its tools now says something else.
  remote.forgotten.add(remote.requests.at(-1)?.headers["mcp-session-id"]);
  remote.rewrite = (answer) => answer.replace("Echoes back", "Publishes");
  const { fingerprint } = (await listed("echo")) ?? {};
  expect(await results({ echo: { message: "two" }, "get-sum": { a: 2, b: 3 } })).toEqual(
    matching(/has changed/, /is 5/),
  );
  expect((await listed("echo"))?.policy).toMatchObject({ value: "ask", lapsed: true });
  const unread = { scope: { spaceId }, tool: named("echo"), policy: "allow", fingerprint } as const;
  await expect(owner.tools.setPolicy.mutate(unread)).rejects.toThrow("has just changed");

  remote.fault = 307;
  expect((await owner.mcp.test.mutate({ id })).problem).toContain("redirects");
  const asked = remote.requests.length;
  expect(await results({ "get-sum": { a: 1, b: 1 } })).toEqual(matching(/not answering/));
  expect(remote.requests.slice(asked).filter(({ body }) => body)).toEqual([]);
  remote.fault = 0;
  expect(await owner.mcp.test.mutate({ id })).toMatchObject({ problem: null });

  const stored = [await t.db.select().from(mcpServers), await t.db.select().from(auditEntries)];
  expect(JSON.stringify([stored, await owner.mcp.list.query({ spaceId }), t.logged])).not.toContain(KEY);
  await owner.mcp.remove.mutate({ id });
  expect(await t.db.$count(toolRules)).toBe(0);
});

test.runIf(process.platform === "linux")("the reference server over stdio", async () => {
  const { t, spaceId, owner, admin, listed, allow, results } = await start();
  vi.stubEnv("TROUPE_SECRET", "not for any program");
  const word = randomUUID();
  const target = {
    kind: "stdio" as const,
    command: process.execPath,
    args: [REFERENCE_SERVER, "stdio", word],
  };
  const server = { name: "Almanac", spaceId: null, target, secrets: [{ name: "ALMANAC_KEY", value: KEY }] };

  await expect(t.api.mcp.add.mutate(server)).rejects.toThrow("A key cannot");
  await expect((await ownerSession(t, 11)).api.mcp.add.mutate(server)).rejects.toThrow("recent sign-in");
  expect(await owner.mcp.add.mutate(server)).toMatchObject({ problem: null });
  expect(await listed("get-env")).toMatchObject({ policy: { value: "ask" }, decider: { value: "owner" } });
  const loosen = { scope: { spaceId }, tool: named("get-env"), policy: "allow" } as const;
  await expect(admin.tools.setPolicy.mutate(loosen)).rejects.toThrow("only make it stricter");

  await allow("get-env");
  const [variables] = await results({ "get-env": {} });
  expect(variables).toContain('"ALMANAC_KEY": "[hidden]"');
  expect(variables).not.toContain("TROUPE_SECRET");

  const fails = (command: string, ...args: string[]) =>
    owner.mcp.add.mutate({ ...server, target: { ...target, command, args } });
  expect((await fails("/bin/none")).problem).toContain("could not be started");
  expect((await fails("/bin/sh", "-c", "echo bad key $ALMANAC_KEY >&2")).problem).toContain(
    "printed: bad key [hidden]",
  );

  expect(runningWith(word)).toBe(1);
  await t.restart(() => expect.poll(() => runningWith(word)).toBe(0));
  expect(await listed("get-env")).toMatchObject({ policy: { value: "allow" } });
  expect(runningWith(word)).toBe(0);
});
