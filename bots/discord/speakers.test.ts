import { inspect } from "node:util";
import sharp from "sharp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startFakeDiscord } from "../../e2e/fakes/discord/index.ts";
import { createDiscordPlatform } from "./index.ts";

const { signal } = new AbortController();
const refused = (kind, remedy = "") => ({
  retryable: false,
  refused: kind,
  message: expect.stringContaining(remedy),
});

function speaker(name, bytes = Buffer.from(name), mediaType = "image/png") {
  return { name, avatar: { id: name, load: vi.fn(async () => ({ bytes, mediaType })) } };
}

async function setUp() {
  const discord = await startFakeDiscord();
  onTestFinished(discord.close);
  const server = discord.addServer("Tavern");
  const general = server.addChannel("general");
  const placeOf = (channel) => ({
    channelId: channel.id,
    ...(channel.isThread && { parentChannelId: channel.parent.id }),
  });
  /** As a process of its own would have it. */
  function start() {
    const client = createDiscordPlatform(discord).client(discord.token);
    const posted = (post) => ({
      ...placeOf(post.channel),
      id: post.id,
      bySpeaker: Boolean(post.speakerName),
    });
    async function send(changes = {}, channel = general) {
      const part = {
        ...placeOf(channel),
        text: "Hello",
        mentionUserIds: [],
        idempotencyKey: crypto.randomUUID(),
      };
      const id = await client.send({ ...part, ...changes }, signal);
      return channel.posts.find((post) => post.id === id);
    }
    return {
      send,
      speak: (channel = general) => send({ speaker: speaker("Brom") }, channel),
      edit: (post, text = "Changed") => client.edit({ ...posted(post), text, mentionUserIds: [] }, signal),
      remove: (post) => client.remove(posted(post), signal),
    };
  }
  const faces = () => discord.posts.map(({ speakerName, avatar }) => [speakerName, avatar && String(avatar)]);
  return { discord, server, general, start, faces, ...start() };
}

describe("a speaker", () => {
  it("shares one webhook with the others, each with its own name and face", async () => {
    const { general, send, faces } = await setUp();
    const [brom, cleo] = [speaker("Brom"), speaker("Cleo")];
    await Promise.all([brom, brom, cleo, { name: "Dax", avatar: null }].map((one) => send({ speaker: one })));
    expect(faces()).toEqual([
      ["Brom", "Brom"],
      ["Brom", "Brom"],
      ["Cleo", "Cleo"],
      ["Dax", null],
    ]);
    expect(brom.avatar.load).toHaveBeenCalledTimes(1);
    expect(general.webhooks).toHaveLength(1);
  });

  it("keeps to one webhook and the right face when two processes take turns", async () => {
    const { general, start, send, speak, faces } = await setUp();
    const foreign = general.addWebhook("Someone else's");
    const other = start();
    await Promise.all([speak(), other.speak()]);
    await other.send({ speaker: speaker("Cleo") });
    await send({ speaker: speaker("Brom") });
    expect(faces().slice(2)).toEqual([
      ["Cleo", "Cleo"],
      ["Brom", "Brom"],
    ]);
    expect(general.webhooks.map(({ ownedByBot }) => ownedByBot)).toEqual([false, true]);
    expect(general.posts.map(({ authorId }) => authorId)).not.toContain(foreign.id);
  });

  it("speaks, edits and removes in a thread and a forum post, also after a restart", async () => {
    const { server, general, start, speak } = await setUp();
    for (const parent of [general, server.addForum("ideas")]) {
      const post = await speak(parent.addThread("aside"));
      await start().edit(post);
      await start().remove(post);
      expect(post).toMatchObject({ speakerName: "Brom", text: "Changed", removed: true });
      expect(parent.webhooks).toHaveLength(1);
    }
  });

  it("replaces a webhook that was deleted or moved, whose messages are then out of reach", async () => {
    const { server, general, speak, edit, remove } = await setUp();
    const first = await speak();
    general.webhooks[0].remove();
    await expect(edit(first)).rejects.toMatchObject(refused("gone"));
    await speak();
    general.webhooks[0].remove();
    await speak();
    await expect(edit(first)).rejects.toMatchObject(refused("gone"));
    await expect(remove(first)).rejects.toMatchObject(refused("gone", "Delete it in Discord"));
    general.webhooks[0].channel = server.addChannel("elsewhere");
    await speak();
    expect(general.posts).toHaveLength(4);
  });

  it("is refused with a remedy where there can be no webhook", async () => {
    const { discord, server, general, speak } = await setUp();
    for (let n = 0; n < 15; n++) general.addWebhook(`Hook ${n}`);
    await expect(speak()).rejects.toMatchObject(refused("speaker", "15 webhooks"));
    const locked = server.addChannel("locked", { botLacks: ["manageWebhooks"] });
    await expect(speak(locked)).rejects.toMatchObject(refused("speaker", "Manage Webhooks"));
    await expect(speak(discord.addPerson("ada").dmChannel)).rejects.toMatchObject(
      refused("speaker", "no webhooks"),
    );
    locked.update({ botLacks: [] });
    expect(await speak(locked)).toMatchObject({ speakerName: "Brom" });
  });

  it.each([
    ["Clyde", "C·lyde"],
    ["Lord of DISCORD", "Lord of D·ISCORD"],
    ["everyone", "e·veryone"],
    ["🎭".repeat(81), `${"🎭".repeat(79)}…`],
  ])("named %s still answers, and the problem is told", async (name, shown) => {
    const { send } = await setUp();
    expect(await send({ speaker: { name, avatar: null } })).toMatchObject({ speakerName: shown });
    expect(createDiscordPlatform().nameProblem(name)).toContain(`"${shown}"`);
    expect(createDiscordPlatform().nameProblem("Heretic")).toBeNull();
  });

  it("goes without a face, and never with another's, when its avatar cannot be set", async () => {
    const { discord, send, speak, faces } = await setUp();
    await speak();
    await send({ speaker: speaker("Broken", Buffer.from("no image"), "image/webp") });
    discord.nextAvatar.isRateLimited(600);
    await send({ speaker: speaker("Cleo") });
    await speak();
    expect(faces()).toEqual([
      ["Brom", "Brom"],
      ["Broken", null],
      ["Cleo", null],
      ["Brom", "Brom"],
    ]);
  });

  it("has an avatar converted that Discord would not take", async () => {
    const { send } = await setUp();
    const webp = await sharp({ create: { width: 600, height: 900, channels: 3, background: "red" } })
      .webp()
      .toBuffer();
    const post = await send({ speaker: speaker("Brom", webp, "image/webp") });
    expect(await sharp(post.avatar).metadata()).toMatchObject({ format: "png", width: 256, height: 256 });
  });

  it("keeps the webhook's token out of errors", async () => {
    const { discord, general, speak } = await setUp();
    for (const fault of [
      () => discord.nextSend.fails(),
      () => discord.nextSend.fails("autoMod"),
      () => discord.nextSend.isRateLimited(35),
    ]) {
      fault();
      const error = await speak().catch((thrown) => thrown);
      expect(error.name).toBe("PlatformError");
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain(general.webhooks[0].token);
    }
  });
});

describe.each([
  ["the bot", {}],
  ["a speaker", { speaker: { name: "Brom", avatar: null } }],
])("a message of %s", (_, by) => {
  it("pings nobody when sent or edited, and is gone once removed", async () => {
    const { discord, server, send, edit, remove } = await setUp();
    const text = `@everyone <@&${server.addRole("Bards").id}> <@${discord.addPerson("ada").id}>`;
    const post = await send({ ...by, text });
    await edit(post, `${text}!`);
    expect(post.versions).toMatchObject([{ text }, { text: `${text}!` }]);
    expect(post.pinged).toEqual({ everyone: false, roleIds: [], userIds: [] });
    await remove(post);
    await remove(post);
    await expect(edit(post)).rejects.toMatchObject(refused("gone"));
  });

  it("carries a file", async () => {
    const { send } = await setUp();
    const file = { name: "wave.gif", mediaType: "image/gif", bytes: Uint8Array.of(1, 2, 3) };
    expect(await send({ ...by, text: "", file })).toMatchObject({ text: "", files: [file] });
  });

  it("hands back a long rate limit, which holds up no other channel", async () => {
    const { discord, server, send, edit } = await setUp();
    const limited = { retryable: true, retryAfterMs: expect.toSatisfy((ms) => ms >= 35_000) };
    const post = await send(by);
    discord.nextEdit.isRateLimited(35);
    await expect(edit(post)).rejects.toMatchObject(limited);
    discord.nextSend.isRateLimited(35);
    await expect(send(by)).rejects.toMatchObject(limited);
    const elsewhere = await send(by, server.addChannel("other"));
    await edit(elsewhere);
    expect([post.text, elsewhere.text]).toEqual(["Hello", "Changed"]);
  });
});

it("sends a sticker as the bot, and tells a refused sticker from other refusals", async () => {
  const { server, general, send } = await setUp();
  const wave = server.addSticker("Wave");
  const part = { text: "", stickerId: wave.id };
  expect(await send(part)).toMatchObject({ sticker: "Wave" });
  await expect(send({ ...part, speaker: speaker("Brom") })).rejects.toMatchObject(refused("sticker"));
  wave.update({ rejected: true });
  await expect(send(part)).rejects.toMatchObject(refused("sticker"));
  general.update({ botLacks: ["send"] });
  await expect(send(part)).rejects.toMatchObject(refused(undefined, "Send Messages"));
});
