import { expect, test } from "vitest";
import { approvals } from "../../db/schema/index.ts";
import { scanDatabase } from "../../e2e/support/scan-database.ts";
import { startTavern } from "../../e2e/support/start-tavern.ts";

test("a deletion empties the tool calls that rested on it, and ends a reply that waits with one", async () => {
  const t = await startTavern();
  const { ada, bram, general } = t;
  await t.api.tools.setPolicy.mutate({ scope: {}, tool: "run_javascript", policy: "ask" });
  const secret = ada.mention(general, "The lantern is hidden in the qqcellar");
  await t.ran(1);
  const calls = [{ name: "run_javascript", input: { code: "'qqcellar'.length" } }];
  t.model.queue({ text: "Let me measure the qqcellar.", calls });
  bram.mention(t.tavern.addChannel("other"), "Where is the lantern hidden?");
  expect(await t.ran(1)).toMatchObject([{ state: "pending_approval" }]);
  const scan = () => scanDatabase(t.db, ["qqcellar"]);
  expect(await scan()).toEqual(
    expect.arrayContaining(["public.approvals: qqcellar", "public.tool_calls: qqcellar"]),
  );

  secret.remove();
  await expect.poll(scan).toEqual([]);
  expect(await t.db.select().from(approvals)).toMatchObject([{ state: "withdrawn", input: null }]);
  expect((await t.api.runs.list.query({})).items[0]).toMatchObject({ state: "cancelled" });
});
