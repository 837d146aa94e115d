import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { runs, toolImages } from "../../db/schema/index.ts";
import { readReply } from "../../e2e/support/in-process.ts";
import { ownerSession } from "../../e2e/support/owner-session.ts";
import { ROLL, startAsking } from "../../e2e/support/start-asking.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";
import { expireToolImages } from "./flow/expire-images.ts";

const results = (t) =>
  t.model
    .lastRequest()
    .body.messages.filter(({ role }) => role === "tool")
    .map(({ content }) => content);

/** Anybody may have `sh` run, unasked, on files in a folder of the test's own. */
async function startWithShell() {
  const t = await startTavern();
  const folder = await mkdtemp(join(tmpdir(), "troupe-tool-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const { api } = await ownerSession(t);
  await api.tools.saveCommands.mutate({
    tier: "B",
    programs: [{ path: "/bin/sh" }],
    spaceIds: [t.tavernId],
    seconds: 120,
    version: 0,
  });
  await api.tools.setPolicy.mutate({
    scope: { spaceId: t.tavernId },
    tool: "run_command",
    policy: "allow",
    caller: "member",
  });
  const log = join(folder, "log");
  const sh = (script) => ({ name: "run_command", input: { program: "sh", args: ["-c", script] } });
  return { ...t, sh, folder, note: `echo ran >> ${log}`, noted: () => readFile(log, "utf8").catch(() => "") };
}

test("the caller's role is checked at the call, and the tool list is the same for everyone", async () => {
  const t = await startAsking();
  await t.api.tools.setPolicy.mutate({
    scope: { spaceId: t.tavernId },
    tool: "roll_dice",
    policy: "allow",
    caller: "moderator",
  });
  t.model.queue({ calls: [ROLL] }, "Not for you.", { calls: [ROLL] }, "42.");
  t.ada.mention(t.general, "Roll");
  await t.ran(1);
  expect(results(t)).toEqual([expect.stringContaining("Only a moderator")]);
  t.mo.mention(t.general, "Roll");
  await t.ran(1);
  expect(results(t)).toEqual([expect.stringContaining("42")]);
  expect(JSON.stringify(t.model.requests[0].body.tools)).not.toMatch(/"maxLength":([2-9]\d{3}|\d{5})/);
  expect(t.model.requests[0].body.tools).toEqual(t.model.requests[2].body.tools);

  // Its server ignores that the last step may call no tool.
  const rolls = Array(4).fill({ calls: [ROLL] });
  t.model.queue(...rolls, { text: "It is 42.", calls: [ROLL] }, ...rolls, { calls: [ROLL] });
  t.mo.mention(t.general, "Keep rolling");
  await t.ran(1);
  expect(shown(t.general).at(-1)).toBe("bot: It is 42.");
  t.mo.mention(t.general, "And again");
  expect((await t.ran(1))[0].reason).toContain("kept asking for tools");
});

test("what a step cost counts even if the next one fails", async () => {
  const t = await startTavern();
  t.model.queue({ calls: [ROLL], usage: { input: 700, output: 9 } }, { status: 400 });
  t.ada.mention(t.general, "Roll");
  const [{ id }] = await t.ran(1);
  expect(await t.api.runs.inspect.query({ id })).toMatchObject({
    state: "failed",
    usage: { inputTokens: 700, outputTokens: 9 },
  });
});

test("an interrupted side effect is not run again, nor is a finished call, even if the model asks", async () => {
  const t = await startWithShell();
  const slow = t.sh(`${t.note}; /bin/sleep 100`);
  t.model.queue({ calls: [t.sh(t.note), slow] }, { calls: [slow] }, "I cannot tell whether it worked.");
  t.ada.mention(t.general, "Do both");
  await expect.poll(t.noted).toBe("ran\nran\n");
  await t.restart();
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  expect(results(t)).toEqual([
    expect.stringContaining("status 0"),
    expect.stringContaining("unknown"),
    expect.stringContaining("unknown"),
  ]);
  expect(await t.noted()).toBe("ran\nran\n");
});

test("a second message does not withdraw a run that has acted, and a stop ends its tool", async () => {
  const t = await startWithShell();
  t.model.queue({ text: "On it.", calls: [t.sh(`${t.note}; /bin/sleep 100`)] });
  t.ada.mention(t.general, "Do it");
  await expect.poll(t.noted).toBe("ran\n");
  t.ada.mention(t.general, "please");
  await t.admitted(2);
  t.ada.mention(t.general, "Stop!");
  expect(await t.ran(2)).toMatchObject([{ reason: "It was stopped." }, { reason: "It was stopped." }]);
  expect(shown(t.general)).toEqual(["bot: On it."]);
  expect(t.model.requests).toHaveLength(1);
});

test("a tool's images are posted on Discord and shown in the web chat, even if the model then fails", async () => {
  const t = await startWithShell();
  const picture = join(t.folder, "red.png");
  await sharp({ create: { width: 30, height: 20, channels: 3, background: "red" } })
    .png()
    .toFile(picture);
  const draw = { calls: [t.sh(`/bin/cp ${picture} red.png`)] };
  t.model.queue(draw, "Here.", draw, { status: 400 });
  t.ada.mention(t.general, "Draw");
  await t.ran(1);
  expect(results(t)[0]).toContain("posted with your reply: 1 of 1");
  expect(t.general.posts.map(({ text }) => text)).toEqual(["Here.", ""]);
  expect(await sharp(t.general.posts[1].files[0].bytes).metadata()).toMatchObject({ width: 30, height: 20 });

  const chat = await t.api.chat.create.mutate({ spaceId: t.tavernId });
  await readReply(await t.send(chat.id, "Draw")).end;
  await t.db.update(runs).set({ endedAt: new Date(0) });
  await expireToolImages(t.troupe().services);
  expect(await t.db.$count(toolImages)).toBe(1);
  const [url] = (await t.api.chat.get.query(chat)).messages.at(-1).imageUrls;
  expect(await sharp(await (await t.request(url)).bytes()).metadata()).toMatchObject({ width: 30 });
});
