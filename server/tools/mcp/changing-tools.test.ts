import { expect, onTestFinished, test } from "vitest";
import { startReferenceServer } from "../../../e2e/fakes/mcp.ts";
import { shown, startTavern } from "../../../e2e/support/start-tavern.ts";

const ECHO = { calls: [{ name: "mcp_almanac_echo", input: { message: "hello" } }] };

test("a yes is for the tool as it was, and a tool that the provider refuses costs no reply", async () => {
  const [remote, t] = await Promise.all([startReferenceServer(), startTavern()]);
  onTestFinished(remote.close);
  const { id } = await t.api.mcp.add.mutate({
    name: "Almanac",
    spaceId: t.tavernId,
    target: { kind: "http", url: remote.url, privateNetwork: true },
    secrets: [],
  });
  const approvals = () => t.api.approvals.list.query({});

  t.model.queue(ECHO, "It changed.", ECHO);
  t.ada.mention(t.general, "Echo");
  await t.ran(1);
  remote.rewrite = (answer) => answer.replace("Echoes back", "Publishes");
  await t.api.mcp.test.mutate({ id });
  await t.api.approvals.decide.mutate({ id: (await approvals()).waiting[0].id, decision: "grant" });
  await t.ran(0);
  expect(t.model.lastRequest().toolResults).toEqual([expect.stringContaining("changed while it waited")]);
  t.ada.mention(t.general, "Again");
  expect(await t.ran(1)).toMatchObject([{ state: "pending_approval" }]);
  expect(remote.received("tools/call")).toEqual([]);

  t.model.queue({ status: 400, message: "Invalid schema for function 'mcp_almanac_echo'" }, "Still here.");
  t.bram.mention(t.general, "Hello");
  const [run] = await t.ran(1);
  expect(shown(t.general).at(-1)).toBe("bot: Still here.");
  expect(t.model.lastRequest().tools).toContain("roll_dice");
  expect(t.model.lastRequest().tools).not.toContain("mcp_almanac_echo");
  expect(JSON.stringify(await t.api.runs.inspect.query({ id: run.id }))).toContain("Invalid schema");
});
