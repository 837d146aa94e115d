import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { square } from "../../../e2e/support/expression-gallery.ts";
import { ownerSession } from "../../../e2e/support/owner-session.ts";
import { runningWith } from "../../../e2e/support/processes.ts";
import { shown, startTavern } from "../../../e2e/support/start-tavern.ts";

const tool = "run_command";
const bash = (script: string) => ({ name: tool, input: { program: "bash", args: ["--norc", "-c", script] } });
const script = (code: string) => ({ name: "run_javascript", input: { code } });

test.runIf(process.platform === "linux")(
  "the owner's programs run in a reply, while other chats go on",
  async () => {
    const t = await startTavern();
    const spaceId = t.tavernId;
    const cellar = t.tavern.addChannel("cellar");
    const owner = (await ownerSession(t)).api;
    const programs = [{ path: "/bin/bash", note: "For drawing" }];
    const setup = {
      tier: "C" as const,
      programs,
      spaceIds: [spaceId],
      seconds: 120,
      memoryMb: 64,
      version: 0,
    };
    const results = () => t.model.lastRequest().toolResults;
    const listed = async (spaceId: string) =>
      (await t.api.tools.list.query({ spaceId })).find(({ name }) => name === tool);
    function ask(...calls: { name: string; input: object }[]) {
      t.model.queue({ calls });
      t.ada.mention(t.general, "Run it");
    }

    expect((await listed(spaceId))?.whyNot).toContain("It is off");
    await expect(t.api.tools.saveCommands.mutate(setup)).rejects.toThrow("A key cannot");
    await expect(owner.tools.saveCommands.mutate({ ...setup, programs: [{ path: "bash" }] })).rejects.toThrow(
      "full path",
    );
    await expect(
      owner.tools.saveCommands.mutate({ ...setup, programs: [{ path: "/bin/none" }] }),
    ).rejects.toThrow("no program");
    await owner.tools.saveCommands.mutate(setup);
    await expect(owner.tools.saveCommands.mutate(setup)).rejects.toThrow("Someone else changed");
    expect(await listed(spaceId)).toMatchObject({
      tier: "C",
      whyNot: null,
      policy: { value: "ask" },
      decider: { value: "owner" },
    });
    expect((await listed(t.homeId))?.whyNot).toContain("It is off");

    ask(bash("echo ran"), { name: tool, input: { program: "/bin/ls" } }, script("6 * 7"));
    await t.ran(1);
    expect(results()).toEqual(
      [/Only the owner/, /not accepted/, /> 42$/].map((text) => expect.stringMatching(text)),
    );

    await owner.tools.setPolicy.mutate({ scope: {}, tool, caller: "member" });
    const picture = await square().png().toBuffer();
    ask(bash(`echo ${picture.toString("base64")} | base64 -d > map.png; pwd`));
    const waiting = async () => (await owner.approvals.list.query({})).waiting;
    await expect.poll(waiting).toMatchObject([{ decider: expect.stringContaining("owner") }]);
    await owner.approvals.decide.mutate({ id: (await waiting())[0].id, decision: "once" });
    await expect.poll(() => t.general.posts.at(-1)?.files).toHaveLength(1);
    await t.ran(1);
    expect(results()[0]).toMatch(/status 0.*> \/scratch/s);

    await owner.tools.setPolicy.mutate({ scope: {}, tool, policy: "allow" });
    for (const [index, tier] of (["B", "C"] as const).entries()) {
      await owner.tools.saveCommands.mutate({ ...setup, tier, version: index + 1 });
      const word = randomUUID();
      ask(bash(`while :; do :; done # ${word}`));
      await expect.poll(() => runningWith(word)).toBeGreaterThan(0);
      const [looping] = (await t.api.runs.list.query({})).items;
      t.bram.mention(cellar, "Anyone there?");
      await expect.poll(() => shown(cellar)).toHaveLength(index + 1);
      expect(runningWith(word)).toBeGreaterThan(0);
      await t.api.runs.stop.mutate({ id: looping.id });
      expect(await t.ran(2)).toMatchObject([{ state: "cancelled" }, { state: "done" }]);
      await expect.poll(() => runningWith(word)).toBe(0);
    }

    const asked = t.model.requests.length;
    ask(script("for (;;);"), bash("yes"));
    await expect.poll(() => t.model.requests.length).toBeGreaterThan(asked);
    t.bram.mention(cellar, "Still there?");
    expect(await t.ran(2)).toMatchObject([{ state: "done" }, { state: "done" }]);
    expect(t.model.requests.findLast(({ toolResults }) => toolResults.length > 0)?.toolResults).toEqual([
      expect.stringContaining("ran for more than 3 seconds"),
      expect.stringContaining("printed more than"),
    ]);
  },
);
