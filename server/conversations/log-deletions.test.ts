import { eq } from "drizzle-orm";
import sharp from "sharp";
import { expect, test } from "vitest";
import { files, messages, outbox, promptPieces, tapeEntries } from "../../db/schema/index.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";

test("a deleted message leaves the log, later prompts and all that was made of it", async () => {
  const t = await startTavern({ model: { format: "anthropic" } });
  const { ada, bram, general } = t;
  const stored = async () =>
    JSON.stringify(
      await Promise.all(
        [messages, outbox, promptPieces, tapeEntries].map((table) => t.db.select().from(table)),
      ),
    );
  const kept = () => t.db.$count(files, eq(files.purpose, "attachment"));
  const bytes = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .png()
    .toBuffer();

  const picture = bram.say(general, "A photo", {
    files: [{ name: "SECRET.png", mediaType: "image/png", bytes }],
  });
  t.model.queue("Noted.", `SECRET ${"word ".repeat(500)}`);
  ada.mention(general, "First question");
  await t.ran(1);
  const secret = bram.say(general, "My SECRET\npin: 1234");
  ada.react(secret, "😱");
  ada.reply(secret, `<@${t.discord.bot.id}> Should he say that?`);
  const [run] = await t.ran(1);
  expect(await kept()).toBe(1);

  general.purge([secret, picture]);
  general.posts.at(-1).remove();
  secret.deliver();
  ada.mention(general, "And now?");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("Should he say that?");
  expect(JSON.stringify(t.model.lastRequest().body)).not.toContain("SECRET");
  expect(await stored()).not.toContain("SECRET");
  expect(await kept()).toBe(0);
  const { prompt } = await t.api.runs.inspect.query({ id: run.id });
  for (const view of [JSON.stringify(prompt.blocks), prompt.request.body]) {
    expect(view).toMatch(
      /Noted\..*\(deleted message\).*Ada \(replying to a deleted message\): @Wren Should he say/s,
    );
  }

  await t.set({ liveReplies: true });
  const standing = shown(general);
  const held = t.model.hold();
  const running = ada.mention(general, "Another SECRET");
  await held.requested;
  held.think("She said SECRET");
  held.send("About your SECRET");
  await general.waitForText("About your SECRET");
  const waiting = bram.mention(general, "A third SECRET");
  await t.admitted(2);
  waiting.remove();
  running.remove();
  const cancelled = { state: "cancelled", reason: "The message that it was answering was deleted." };
  expect(await t.ran(2)).toMatchObject([cancelled, cancelled]);
  expect(shown(general)).toEqual(standing);
  expect(await stored()).not.toContain("SECRET");
  expect(t.logged).toEqual([]);
});
