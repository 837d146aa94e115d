import { expect, test } from "vitest";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";

const states = (runs) => runs.map(({ state }) => state);

test("messages in a row get one answer, up to a bound, unless they are for someone else", async () => {
  const t = await startTavern();
  const { ada, bram, general } = t;
  await t.addPersona("Bard", ["bard"]);
  async function begin(say) {
    const held = t.model.hold();
    say();
    await held.requested;
    held.send("Answer");
    return held;
  }

  await t.set({ personCooldown: 3600, channelCooldown: 3600 });
  await begin(() => ada.mention(general, "Bard too: one"));
  t.model.queue("Both.", "Likewise.");
  const last = ada.say(general, "and two");
  expect(states(await t.ran(4))).toEqual(["cancelled", "cancelled", "done", "done"]);
  expect(shown(general)).toEqual(["bot: Both.", "Bard: Likewise."]);
  expect(general.posts[0].replyToId).toBe(last.id);
  expect(t.model.lastRequest().prompt).toMatch(/one.*and two$/s);
  await t.silences(0);
  await t.set({ personCooldown: 0, channelCooldown: 0 });

  // The fourth start is left to finish, however long its person goes on.
  let held;
  for (const word of ["a", "b", "c", "d"]) held = await begin(() => ada.dm(word));
  for (const word of ["e", "f"]) ada.dm(word);
  await t.admitted(6);
  held.finish();
  expect(states(await t.ran(6))).toEqual([
    "cancelled",
    "cancelled",
    "cancelled",
    "done",
    "cancelled",
    "done",
  ]);
  expect(ada.dmChannel.posts).toHaveLength(2);

  await begin(() => ada.mention(general, "another"));
  let slip;
  await begin(() => {
    slip = ada.say(general, "oops");
  });
  slip.remove();
  expect(states(await t.ran(3))).toEqual(["cancelled", "cancelled", "done"]);
  expect(t.model.lastRequest().prompt).toMatch(/@Wren another$/);
  await t.silences(1);

  const aside = bram.say(general, "Anyone?");
  held = await begin(() => ada.mention(general, "A question"));
  ada.say(general, `<@${bram.id}> wait for it`);
  ada.reply(aside, "Here");
  bram.say(general, "Hi Ada");
  ada.say(general, "Hi!");
  ada.say(general, "Bard, a song meanwhile");
  await t.admitted(2);
  held.finish();
  expect(states(await t.ran(2))).toEqual(["done", "done"]);

  held = await begin(() => bram.mention(general, "Mine"));
  await t.set({ runsPerMinute: 1 });
  bram.mention(general, "And more");
  expect((await t.silences(2))[1]).toContain("limit on replies for one minute");
  held.finish();
  expect(states(await t.ran(1))).toEqual(["done"]);

  await t.set({ runsPerMinute: 1000, liveReplies: true });
  const posts = general.posts.length;
  held = await begin(() => ada.mention(general, "At length"));
  await general.waitForPosts(posts + 1);
  ada.mention(general, "Too late to merge");
  await t.admitted(2);
  held.finish();
  expect(states(await t.ran(2))).toEqual(["done", "done"]);
  expect(t.logged).toEqual([]);
});
