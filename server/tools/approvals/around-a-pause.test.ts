import { expect, test } from "vitest";
import { readReply } from "../../../e2e/support/in-process.ts";
import { ROLL, startAsking } from "../../../e2e/support/start-asking.ts";
import { shown } from "../../../e2e/support/start-tavern.ts";

const REACT = { name: "react_to_message", input: { message: "ref_13", emoji: "👍" } };

test("a channel's commands go on during a pause, and the paused reply still means what it meant", async () => {
  const t = await startAsking({ model: { format: "google" } });
  await t.api.tools.setPolicy.mutate({ scope: { spaceId: t.tavernId }, tool: REACT.name, policy: "ask" });
  for (let count = 1; count <= 12; count++) t.bram.say(t.general, `Sheep ${count}`);
  const { trigger, once } = await t.ask({ call: REACT });
  await t.ran(1);

  t.model.queue("Hello, Bram.", "Good day, Bram.");
  t.bram.mention(t.general, "Hello");
  await t.ran(1);
  await t.ada.run(t.general, "retry").waitForAnswer("A reply to you waits for an approval");
  await t.bram.run(t.general, "retry").waitForAnswer("written again");
  await t.ran(1);

  await t.set({ historySize: 4, summaries: false });
  t.model.queue("Done.");
  await t.mo.press(t.general, once).waitForAnswer("allowed");
  await t.ran(0);
  expect(trigger.reactions.payload()).toHaveLength(1);
  expect(t.model.lastRequest().prompt).not.toContain("Good day");
  expect(shown(t.general).slice(1)).toEqual(["bot: Good day, Bram.", "bot: Done."]);

  // The stop comes after the yes, and before the run has started again.
  const late = await t.ask({ text: "One moment." });
  await t.ran(1);
  const edit = t.discord.nextEdit.isHeld();
  await t.mo.press(t.general, late.once).waitForAnswer("allowed");
  await edit.reached;
  await t.ada.run(t.general, "stop").waitForAnswer("Stopped");
  edit.release();
  await t.ran(0);
  expect(shown(t.general).at(-1)).toBe("bot: One moment.");
});

test("each call of a step is decided by itself, and no request outlives its persona or its sources", async () => {
  const t = await startAsking({ model: { format: "anthropic" } });
  const decide = async (decision: "once" | "deny") => {
    await t.ran(0);
    await t.api.approvals.decide.mutate({ id: (await t.waiting())[0].id, decision });
    await t.ran(0);
  };
  const chat = await t.api.chat.create.mutate({ spaceId: t.tavernId });
  t.model.queue({ text: "Rolling.", calls: [ROLL, ROLL, ROLL] }, "Meanwhile.", "One 42.");
  const reply = readReply(await t.send(chat.id, "Three rolls"));
  await t.ran(1);
  await readReply(await t.send(chat.id, "Are you there?")).end;
  await t.ran(1);
  expect(await t.api.chat.get.query(chat)).toMatchObject({ awaitsApproval: true, activeRunId: reply.runId });
  await decide("once");
  await decide("deny");
  expect((await reply.end).text).toBe("Rolling.\n\nOne 42.");
  expect(t.model.lastRequest().toolResults).toEqual(
    ["42", "Staff denied", "Staff denied"].map((text) => expect.stringContaining(text)),
  );

  const id = await t.addPersona("Moss", ["moss"]);
  t.model.queue({ calls: [ROLL] });
  const aside = t.ada.say(t.general, "Moss, roll");
  await t.ran(1);
  await t.api.personas.delete.mutate({ id });
  const asked = t.model.requests.length;
  await decide("once");
  expect(t.model.requests).toHaveLength(asked);

  const { card } = await t.ask();
  aside.remove();
  await expect.poll(() => card.text).toContain("was deleted");
});
