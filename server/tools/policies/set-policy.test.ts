import { expect, test } from "vitest";
import { auditEntries, models } from "../../../db/schema/index.ts";
import { ownerSession } from "../../../e2e/support/owner-session.ts";
import { startTavern } from "../../../e2e/support/start-tavern.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { offeredTools } from "../offered-tools.ts";

const tool = "run_javascript";

test("rules decide what a reply is offered and who can have it used", async () => {
  const t = await startTavern();
  const spaceId = t.tavernId;
  const admin = (await t.signedInAs({ [spaceId]: "admin" })).api;
  const personaId = await t.addPersona("Bard", ["bard"]);
  const [{ id: channelId }] = await t.api.spaces.channels.query({ spaceId });
  const shown = async (scope: object) =>
    (await admin.tools.list.query(scope)).find(({ name }) => name === tool);
  async function offered(text: string) {
    t.ada.mention(t.general, text);
    await t.ran(1);
    return t.model.lastRequest().tools.includes(tool);
  }

  await admin.tools.setPolicy.mutate({ scope: { spaceId }, tool, policy: "deny" });
  expect(await offered("One")).toBe(false);
  await admin.tools.setPolicy.mutate({
    scope: { spaceId, channelId },
    tool,
    policy: "allow",
    caller: "moderator",
  });
  t.model.queue({ calls: [{ name: tool, input: { code: "6 * 7" } }] }, "Sorry");
  expect(await offered("Two")).toBe(true);
  expect(t.model.lastRequest().toolResults[0]).toContain("Only a moderator");
  await admin.tools.setPolicy.mutate({ scope: { spaceId, personaId }, tool, policy: "deny" });
  t.ada.say(t.general, "bard, three");
  expect(await t.ran(1)).toMatchObject([{ name: "Bard" }]);
  expect(t.model.lastRequest().tools).not.toContain(tool);
  expect(await admin.tools.exceptions.query({ spaceId })).toEqual(
    expect.arrayContaining([channelId, personaId]),
  );

  await t.api.tools.setPolicy.mutate({ scope: {}, tool, policy: "deny" });
  expect(await offered("Four")).toBe(false);
  expect((await shown({ spaceId, channelId }))?.policy).toMatchObject({
    value: "deny",
    from: "the rule for all servers",
    limit: "deny",
  });
  await expect(admin.tools.setPolicy.mutate({ scope: { spaceId }, tool, policy: "ask" })).rejects.toThrow(
    "only make it stricter",
  );
  await t.api.tools.setPolicy.mutate({ scope: { spaceId }, tool, policy: "allow" });
  expect((await shown({ spaceId }))?.policy).toMatchObject({
    value: "allow",
    setHere: true,
    canReset: false,
  });
  await expect(
    t.api.tools.setPolicy.mutate({ scope: { spaceId: t.homeId, channelId }, tool, policy: "ask" }),
  ).rejects.toThrow("does not exist");
  expect(await t.db.select().from(auditEntries)).toContainEqual(
    expect.objectContaining({
      summary: "changed the rules of the tool “Run JavaScript” for Bard",
      changes: [{ label: "Policy", from: "Deny (inherited)", to: "Deny" }],
    }),
  );

  // Loosening a program's rules takes the owner, in a browser, just signed in.
  const loosen = { scope: { spaceId }, tool: "run_command", policy: "allow" } as const;
  await expect(admin.tools.setPolicy.mutate(loosen)).rejects.toThrow("only make it stricter");
  await expect(t.api.tools.setPolicy.mutate(loosen)).rejects.toThrow("A key cannot");
  await expect(t.visitor(null, t.troupe().operatorKey).api.tools.setPolicy.mutate(loosen)).rejects.toThrow(
    "A key cannot",
  );
  await expect((await ownerSession(t, 11)).api.tools.setPolicy.mutate(loosen)).rejects.toMatchObject({
    data: { code: "PRECONDITION_REQUIRED" },
  });
  await (await ownerSession(t, 9)).api.tools.setPolicy.mutate(loosen);

  const cascade = await loadCascade(t.db, { spaceId });
  const conversation = { spaceId, platform: "discord", channelId, personId: null };
  const problems: string[] = [];
  const names = async (contextWindow: number, isDraft = false) => {
    const turn = { conversation, cascade, stickers: [], contextWindow, isDraft };
    return (await offeredTools(t.db, { ...turn, onLeftOut: (problem) => problems.push(problem) })).map(
      (offer) => offer.tool.name,
    );
  };
  const [all, few] = [await names(128_000), await names(1024)];
  expect(all.at(-1)).toBe(tool);
  expect(few).not.toEqual([]);
  expect(few).toEqual(all.slice(0, Math.min(few.length, all.length - 1)));
  expect(problems).toEqual([expect.stringContaining("Run JavaScript")]);
  expect(await names(128_000, true)).toEqual([]);
  await t.db.update(models).set({ contextWindow: 1024 });
  expect((await shown({ spaceId }))?.whyNot).toContain("too small");
});
