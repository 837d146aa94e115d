import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { approvals, runs, toolCalls } from "../../../db/schema/index.ts";
import { readReply } from "../../../e2e/support/in-process.ts";
import { ROLL, startAsking } from "../../../e2e/support/start-asking.ts";
import { shown } from "../../../e2e/support/start-tavern.ts";

const resultSeen = (t) => t.model.lastRequest().body.messages.findLast(({ role }) => role === "tool").content;

test("a paused run holds no job, lets the channel go on, and takes one decision from somebody entitled", async () => {
  const t = await startAsking();
  const { card, once, deny } = await t.ask({ text: "Let me see." });
  expect(card.text).toContain('"dice": "1d1+41"');
  expect(await t.ran(1)).toMatchObject([{ state: "pending_approval" }]);

  t.model.queue("Hello, Bram.");
  t.bram.mention(t.general, "Hello");
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  await t.ada.press(t.general, once).waitForAnswer("Only a moderator");
  const elsewhere = t.tavern.addChannel("elsewhere");
  await t.set({}, "elsewhere");
  await t.mo.press(elsewhere, once).waitForAnswer("request");
  expect(await t.waiting()).toHaveLength(1);

  await t.restart();
  await t.discord.waitForConnection(2);
  t.model.queue("You rolled 42.");
  const presses = [t.mo.press(t.general, once), t.mo.press(t.general, once), t.mo.press(t.general, once)];
  const answers = await Promise.all(presses.map((press) => press.waitForAnswer()));
  expect(answers.filter(({ text }) => text.startsWith("It was allowed once"))).toHaveLength(1);
  expect(answers.every((answer) => answer.private)).toBe(true);
  await t.mo.press(t.general, deny).waitForAnswer("already closed. It was allowed once");
  await t.ran(0);

  expect(resultSeen(t)).toContain("42");
  expect(t.model.lastRequest().prompt).not.toContain("asked to use");
  expect(t.model.requests).toHaveLength(3);
  expect(shown(t.general)).toEqual([
    "bot: **Wren** asked to use **Roll dice**. It was allowed once by Mo.",
    "bot: Hello, Bram.",
    "bot: Let me see.\n\nYou rolled 42.",
  ]);
  expect(card.buttons).toEqual([]);
  const run = await t.api.runs.inspect.query({ id: (await t.db.select().from(approvals))[0].runId });
  expect(run.attempts).toBe(1);
  expect(run.timing.pausedMs).toBeGreaterThan(0);
  expect(run.usage.outputTokens).toBeGreaterThan(
    (await t.api.runs.list.query({})).items[0].usage?.outputTokens ?? 0,
  );
  expect(run.steps.map(({ text }) => text)).toEqual(
    expect.arrayContaining(["“Roll dice” was allowed by Mo", "Went on"]),
  );
  expect(await t.db.$count(toolCalls)).toBe(0);
});

test("a denial and a timeout go back to the model, which cannot ask again in that reply", async () => {
  const t = await startAsking();
  await t.set({ approvalMinutes: 3 });
  const { deny } = await t.ask();
  const [{ createdAt, expiresAt }] = await t.waiting();
  expect(expiresAt - createdAt).toBe(3 * 60_000);
  t.model.queue({ calls: [ROLL] }, "No dice.");
  await t.mo.press(t.general, deny).waitForAnswer("denied");
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  expect(resultSeen(t)).toContain("Staff denied this");
  expect(await t.db.$count(approvals)).toBe(1);

  const { card, once } = await t.ask();
  await t.db.update(approvals).set({ expiresAt: sql`now() - interval '1 second'` });
  await t.mo.press(t.general, once).waitForAnswer("Nobody decided in time");
  await t.troupe().services.events.publish(t.db, "approvals");
  await expect.poll(() => t.model.requests).toHaveLength(5);
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  expect(resultSeen(t)).toContain("Nobody approved this in time");
  expect(card.text).toContain("Nobody decided in time");
});

test("a grant holds in its conversation until it ends or is revoked", async () => {
  const t = await startAsking();
  await t.mo.press(t.general, (await t.ask()).grant).waitForAnswer("for 1 hour");
  await t.ran(1);
  t.model.queue({ calls: [ROLL] }, "Again 42.");
  t.bram.mention(t.general, "Me too");
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  expect(resultSeen(t)).toContain("42");

  await t.ask({ channel: t.general.addThread("aside") });
  const [grant] = (await t.api.approvals.list.query({})).granted;
  await t.api.approvals.revoke.mutate({ id: grant.id });
  await t.ask();
  await t.db
    .update(approvals)
    .set({ grantedUntil: sql`now() - interval '1 second'` })
    .where(sql`id = ${grant.id}`);
  await t.ask();
  expect(await t.waiting()).toHaveLength(3);
});

test("a stop keeps a paused run's text, a deleted trigger does not, and both close the request", async () => {
  const t = await startAsking();
  const stopped = await t.ask({ text: "One moment." });
  t.ada.mention(t.general, "stop");
  await t.general.waitForText("One moment.");
  expect(await t.ran(1)).toMatchObject([{ state: "cancelled" }]);
  expect((await t.db.select().from(runs))[0].usage.inputTokens).toBeGreaterThan(0);
  await t.mo.press(t.general, stopped.once).waitForAnswer("stopped before anybody decided");

  const deleted = await t.ask({ text: "Never said." });
  deleted.trigger.remove();
  await expect.poll(() => deleted.card.buttons).toEqual([]);
  expect(await t.ran(1)).toMatchObject([{ state: "cancelled" }]);
  expect(shown(t.general).join()).not.toContain("Never said");
  expect(t.model.requests).toHaveLength(2);
});

test("text that was posted before a pause is not left behind or said twice", async () => {
  const t = await startAsking();
  await t.set({ liveReplies: true });
  const held = t.model.hold();
  t.ada.mention(t.general, "Roll for me.");
  held.send("Let me see.");
  await t.general.waitForText("Let me see.");
  held.finish("stop", [{ id: "call_1", ...ROLL }]);
  await expect.poll(t.waiting).toHaveLength(1);
  t.model.queue("It is 42.");
  await t.api.approvals.decide.mutate({ id: (await t.waiting())[0].id, decision: "once" });
  await t.ran(1);
  expect(shown(t.general)).toEqual([
    expect.stringContaining("allowed once"),
    "bot: Let me see.\n\nIt is 42.",
  ]);
});

test("a card whose sending was cut off is found again, and closed", async () => {
  const t = await startAsking();
  const sending = t.discord.nextSend.isHeld({ posted: true });
  const { card } = await t.ask();
  const [{ id }] = await t.waiting();
  await t.restart(async () => {
    sending.release();
    await t.api.approvals.decide.mutate({ id, decision: "deny" });
  });
  await t.ran(1);
  expect(card).toMatchObject({ text: expect.stringContaining("It was denied"), buttons: [] });
  expect(t.general.posts).toHaveLength(2);
});

test("arguments are shown exactly, or cannot be allowed from the card", async () => {
  const t = await startAsking();
  await t.api.tools.setPolicy.mutate({
    scope: { spaceId: t.tavernId },
    tool: "run_javascript",
    policy: "ask",
  });
  const call = (code) => ({ name: "run_javascript", input: { code } });
  const tricky = "```@everyone \u202e1 + 1";
  const { card } = await t.ask({ call: call(tricky) });
  expect(JSON.parse(card.text.split("```")[1].replace("json", ""))).toEqual({ code: tricky });
  expect(card.text).not.toContain("\u202e");
  expect(card.pinged.everyone).toBe(false);
  expect((await t.waiting())[0].arguments).toEqual([{ name: "code", value: "```@everyone \\u202e1 + 1" }]);

  const long = call("1 + ".repeat(1000));
  const [file] = (await t.ask({ call: long })).card.files;
  expect(JSON.parse(Buffer.from(file.bytes).toString())).toEqual(long.input);
  const bare = t.tavern.addChannel("bare", { botLacks: ["attachFiles"] });
  expect((await t.ask({ call: long, channel: bare })).card.buttons).toMatchObject([{ label: "Deny" }]);
});

test("a member's web chat waits for the owner, and is hidden from moderators", async () => {
  const t = await startAsking();
  const member = await t.signedInAs({ [t.tavernId]: "member" });
  const moderator = await t.signedInAs({ [t.tavernId]: "moderator" });
  const chat = await member.api.chat.create.mutate({ spaceId: t.tavernId });
  t.model.queue({ calls: [ROLL] }, "It is 42.");
  const reply = readReply(await member.send(chat.id, "A private roll"));
  await expect.poll(async () => (await member.api.chat.get.query(chat)).awaitsApproval).toBe(true);

  const [own] = (await member.api.approvals.list.query({ conversationId: chat.id })).waiting;
  expect(own).toMatchObject({ mayDecide: false, decider: "the owner" });
  const decision = { id: own.id, decision: "once" };
  await expect(member.api.approvals.decide.mutate(decision)).rejects.toThrow("Only a moderator");
  expect((await moderator.api.approvals.list.query({})).waiting).toEqual([]);
  await expect(moderator.api.approvals.decide.mutate(decision)).rejects.toMatchObject({
    data: { code: "NOT_FOUND" },
  });

  expect(await t.waiting()).toMatchObject([{ asked: null, arguments: [{ value: "1d1+41" }] }]);
  await t.api.approvals.decide.mutate(decision);
  expect((await reply.end).text).toBe("It is 42.");
});
