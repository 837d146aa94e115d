import { eq, isNotNull, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { channels, messages, notes, people } from "../../../db/schema/index.ts";
import type { FakeChannel } from "../../../e2e/fakes/discord/index.ts";
import { readReply, startInProcess } from "../../../e2e/support/in-process.ts";
import { startTavern } from "../../../e2e/support/start-tavern.ts";
import { readTape } from "../../runs/tape.ts";

const noting = (note: string) => ({ calls: [{ name: "update_note", input: { note } }] });
const NUDGE = "since your last note";

async function start() {
  const t = await startTavern();
  await t.set({ summaries: false, recallCount: 0 });
  /** Resolves with the first prompt of the reply, in which the persona keeps `note`. */
  async function turn(channel: FakeChannel, note?: string, person = t.ada) {
    const before = t.model.requests.length;
    if (note) t.model.queue(noting(note));
    const said = person.mention(channel, "Hello");
    const [run] = await t.ran(1);
    return { prompt: t.model.requests[before].prompt, said, run };
  }
  return { ...t, turn };
}

test("a note is asked for, kept, placed by its age, taken back with its reply, and reset", async () => {
  const t = await start();
  const { turn, general } = t;
  await t.set({ noteEvery: 2 });
  expect((await turn(general)).prompt).not.toContain(NUDGE);
  expect((await turn(general, "Planning a picnic.")).prompt).toContain(NUDGE);
  expect(t.model.lastRequest().prompt).not.toContain(NUDGE);

  const { prompt, run } = await turn(general);
  expect(prompt).toMatch(/Your recent notes:\n- Planning a picnic\.[\s\S]*Ada: .*Hello/);
  expect(prompt).not.toContain(NUDGE);
  expect((await readTape(t.db, run.id)).map(({ data }) => data)).toContainEqual({
    stage: "notes",
    items: [{ kind: "note", text: "Planning a picnic." }],
  });

  await t.set({ noteDepth: 0 });
  await t.api.tools.setPolicy.mutate({ scope: { spaceId: t.tavernId }, tool: "update_note", policy: "deny" });
  const denied = (await turn(general)).prompt;
  expect(denied).not.toContain(NUDGE);
  expect(denied.indexOf("Planning a picnic")).toBeGreaterThan(denied.lastIndexOf("Hello"));
  await t.api.tools.setPolicy.mutate({ scope: { spaceId: t.tavernId }, tool: "update_note", policy: null });

  await t.db.update(messages).set({ sentAt: sql`${messages.sentAt} - interval '2 hours'` });
  const aboveHistory = /Your older notes:\n- Planning a picnic\.\][\s\S]*\[ref_1\]/;
  expect((await turn(general, "It rained.")).prompt).toMatch(aboveHistory);
  await t.discord.waitForCommands();
  t.ada.run(general, "retry");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).not.toContain("It rained");
  expect((await turn(general, "Moved indoors.")).prompt).not.toContain("It rained");
  // The stale one stays where it is, so that the prefix holds.
  const both = (await turn(general)).prompt;
  expect(both).toMatch(aboveHistory);
  expect(both).toContain("Your recent notes:\n- Moved indoors.");

  t.model.queue(noting("Never delivered."), { status: 400 });
  expect((await turn(general)).run.state).toBe("failed");
  expect((await turn(general)).prompt).not.toContain("Never delivered");

  await turn(t.ada.dmChannel, "A private matter.");
  await t.ada.run(t.ada.dmChannel, "reset").waitForAnswer();
  expect((await turn(t.ada.dmChannel)).prompt).not.toContain("A private matter");
});

test("a note follows its person, and never gets a wider audience than what it drew on", async () => {
  const t = await start();
  const { turn, general } = t;
  const [plans, staff] = [t.tavern.addChannel("plans"), t.tavern.addChannel("staff", { restricted: true })];
  await turn(staff, "Staff secret.");
  await turn(t.ada.dmChannel, "Private secret.");
  await turn(general, "First thoughts.", t.bram);
  const { said } = await turn(plans, "A heist is planned.");
  expect((await turn(general, undefined, t.bram)).prompt).not.toContain("heist");
  const { prompt } = await turn(general, "Ada has her heist in mind.");
  expect(prompt).toContain('From "#plans": A heist is planned.');
  expect(prompt).not.toContain("secret");
  await turn(general, "The heist goes on.", t.bram);

  const moderator = await t.signedInAs({ [t.tavernId]: "moderator" });
  const listed = () => moderator.api.summaries.conversations.query({ spaceId: t.tavernId });
  const [{ id }, ...others] = await listed();
  expect(others).toMatchObject([{ name: "#plans" }]);
  plans.update({ restricted: true });
  await expect.poll(listed).toHaveLength(1);
  const after = (await turn(general)).prompt;
  expect(after).not.toContain("heist");
  expect(after).toContain("First thoughts.");
  expect((await moderator.api.summaries.get.query({ id })).notes).toMatchObject([
    { text: "First thoughts." },
  ]);

  said.remove();
  const standing = async () =>
    (await t.db.select().from(notes).where(isNotNull(notes.text))).map(({ text }) => text);
  await expect.poll(standing).toEqual(["Staff secret.", "Private secret.", "First thoughts."]);

  await t.db.update(people).set({ memoryOff: sql`${people.name} = 'Bram'` });
  expect((await turn(general, "About Bram.")).prompt).not.toContain("First thoughts");
  expect(t.model.lastRequest().rawBody).toContain("chosen not to be remembered");
  expect(await standing()).toHaveLength(3);
});

test("a note that drew on a recalled message goes out of use when that channel turns private", async () => {
  const t = await start();
  await t.set({ recallCount: 5 });
  const plans = t.tavern.addChannel("plans");
  t.bram.mention(plans, "The vault combination is swordfish");
  await t.ran(1);
  t.model.queue(noting("Ada was told how to open it."));
  t.ada.mention(t.general, "What is the vault combination?");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("swordfish");
  expect((await t.turn(t.general)).prompt).toContain("how to open it");

  plans.update({ restricted: true });
  await expect.poll(() => t.db.$count(channels, eq(channels.restricted, true))).toBe(1);
  expect((await t.turn(t.general)).prompt).not.toContain("how to open it");
});

test("each branch of a web chat has its own note, which its person can correct", async () => {
  const t = await startInProcess();
  const { id } = await t.api.chat.create.mutate({});
  let count = 0;
  async function say(note?: string) {
    const before = t.model.requests.length;
    if (note) t.model.queue(noting(note));
    await readReply(await t.send(id, "Go on")).end;
    await t.settled(++count);
    return t.model.requests[before].prompt;
  }
  await say("Took the left door.");
  const left = (await t.api.chat.get.query({ id })).messages.at(-1)?.id ?? "";
  t.model.queue(noting("Took the right door."));
  await t.api.chat.command.mutate({ id, name: "retry", options: {} });
  await t.settled(++count);
  expect(await say()).toMatch(/^(?![\s\S]*left door)[\s\S]*right door/);
  await t.api.chat.pickBranch.mutate({ id, messageId: left });
  expect(await say()).toMatch(/^(?![\s\S]*right door)[\s\S]*left door/);

  const [note] = (await t.api.summaries.get.query({ id })).notes;
  const edit = { id, noteId: note.id, version: note.version, text: "Took the stairs." };
  const admin = await t.signedInAs({ [t.homeId]: "admin" });
  await expect(admin.api.summaries.editNote.mutate(edit)).rejects.toThrow("not yours to see");
  await t.api.summaries.editNote.mutate(edit);
  await expect(t.api.summaries.editNote.mutate(edit)).rejects.toThrow("Someone else changed this note");
  expect(await say()).toMatch(/^(?![\s\S]*left door)[\s\S]*Took the stairs/);
});
