import sharp from "sharp";
import { expect, test } from "vitest";
import { channels } from "../../db/schema/index.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";

const LONG = ["First", "Second"].map((word) => `${word} ${"word ".repeat(300).trim()}`).join("\n\n");

test("a persona speaks through the webhook everywhere and through its mishaps, and a reply finds it", async () => {
  const t = await startTavern();
  const { ada, bram, general, tavern, discord } = t;
  const body = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const avatar = await (
    await t.request(`/api/spaces/${t.tavernId}/avatars`, { method: "POST", body })
  ).json();
  await t.addPersona("Bard", ["bard"], avatar.id);
  await t.addPersona("Clyde", ["clyde"]);
  t.model.defaultReply = "Yes.";
  const answerer = async (say) => {
    say();
    return (await t.ran(1))[0].name;
  };

  const forum = tavern.addForum("ideas");
  for (const place of [general, general.addThread("Aside"), forum.addThread("A heist")]) {
    await answerer(() => ada.say(place, "Bard?"));
    expect(shown(place)).toEqual(["Bard: Yes."]);
    expect(place.posts[0].avatar).not.toBeNull();
  }
  expect([general, forum].map(({ webhooks }) => webhooks.length)).toEqual([1, 1]);

  // The echo, and a reply to it, arrive while the send has yet to return.
  const send = discord.nextSend.isHeld({ posted: true });
  t.model.queue("Clyde here.");
  ada.say(general, "Clyde?");
  await send.reached;
  expect(general.posts.at(-1)).toMatchObject({ speakerName: "C·lyde", avatar: null });
  bram.reply(general.posts.at(-1), "Is it you?");
  await t.admitted(2);
  send.release();
  expect(await t.ran(2)).toMatchObject([
    { name: "Clyde" },
    { name: "Clyde", cause: "The message is a reply to this persona." },
  ]);
  expect(t.model.lastRequest().prompt).toContain('Bram (replying to Clyde, "Clyde here."): Is it you?');

  general.webhooks[0].remove();
  discord.nextSend.passes();
  t.model.queue(LONG);
  await answerer(() => ada.say(general, "At length, bard"));
  expect(general.posts.slice(-2).map(({ speakerName }) => speakerName)).toEqual(["Bard", "Bard"]);
  const before = general.posts.length;
  discord.nextSend.losesResponse();
  expect(await answerer(() => bram.reply(general.posts.at(-1), "Again"))).toBe("Bard");
  expect(shown(general).slice(before)).toEqual(["Bard: Yes."]);

  const full = tavern.addChannel("full");
  for (let n = 0; n < 15; n++) full.addWebhook(`Feed ${n}`);
  await t.set({ liveReplies: true }, "full");
  const held = t.model.hold();
  ada.say(full, "Bard?");
  await held.requested;
  held.send("Still");
  bram.reply(await full.waitForText("**Bard**\nStill"), "Go on");
  await t.admitted(2);
  held.finish();
  expect(await t.ran(2)).toMatchObject([{ name: "Bard" }, { name: "Bard" }]);
  const problems = async () =>
    (await t.db.select().from(channels)).flatMap((one) => one.speakerProblem ?? []);
  expect(await problems()).toEqual([expect.stringMatching(/15 webhooks.*Delete one/)]);
  full.webhooks[0].remove();
  await answerer(() => ada.say(full, "Now, bard?"));
  expect(shown(full).at(-1)).toBe("Bard: Yes.");
  expect(await problems()).toEqual([]);
  expect(t.logged).toEqual([]);
});
