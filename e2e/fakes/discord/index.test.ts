import { once } from "node:events";
import { Client, Events, GatewayIntentBits as Intent, REST } from "discord.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { startFakeDiscord } from "./index.ts";

async function setUp(options?) {
  const discord = await startFakeDiscord(options);
  onTestFinished(discord.close);
  const server = discord.addServer("Tavern");
  const general = server.addChannel("general");
  const rest = new REST({ api: discord.apiUrl, retries: 0, rejectOnRateLimit: () => true }).setToken(
    discord.token,
  );
  const post = (body, channel = general) => rest.post(`/channels/${channel.id}/messages`, { body });
  return { discord, server, general, rest, post, ada: discord.addPerson("ada") };
}

async function logIn(discord, intents) {
  const client = new Client({ intents, rest: { api: discord.apiUrl } });
  onTestFinished(() => client.destroy());
  await Promise.all([once(client, Events.ClientReady), client.login(discord.token)]);
  return client;
}

describe("with discord.js's Client", () => {
  const intents = [Intent.Guilds, Intent.GuildMessages];

  it("carries a conversation, echoes the bot and replays what a dropped link missed", async () => {
    const { discord, general, ada } = await setUp();
    const client = await logIn(discord, [...intents, Intent.MessageContent]);
    const heard = [];
    client.on(Events.MessageCreate, (message) => heard.push(message));

    ada.mention(general, "hello");
    await expect.poll(() => heard.length).toBe(1);
    expect(heard[0].cleanContent).toBe("@Troupe hello");
    await heard[0].reply("welcome");
    expect(await general.waitForPosts(1)).toMatchObject([{ text: "welcome", replyToId: heard[0].id }]);

    discord.gateway.drop();
    ada.say(general, "still there?");
    await expect
      .poll(() => heard.slice(1).map((message) => message.content))
      .toEqual(["welcome", "still there?"]);
    expect(discord.gateway.identifies).toHaveLength(1);
  });

  it("blanks what does not concern the bot when it lacks the content intent", async () => {
    const { discord, general, ada } = await setUp({ intents: { messageContent: false } });
    const client = await logIn(discord, intents);
    const heard = [];
    client.on(Events.MessageCreate, (message) => heard.push(message.cleanContent));
    ada.say(general, "a secret");
    ada.mention(general, "hello");
    await expect.poll(() => heard).toEqual(["", "@Troupe hello"]);
  });
});

it.each([
  [4004, { token: "wrong", intents: 0 }],
  [4013, { intents: 1 << 30 }],
  [4014, { intents: Intent.GuildMembers }],
])("closes the gateway with %i", async (code, identify) => {
  const { discord } = await setUp();
  const socket = new WebSocket(discord.gateway.url);
  await once(socket, "message");
  socket.send(JSON.stringify({ op: 2, d: { token: discord.token, ...identify } }));
  expect((await once(socket, "close"))[0]).toBe(code);
});

describe("creating a message", () => {
  it.each([
    ["2,001 characters", { content: "a".repeat(2001) }, 50035],
    ["blank text", { content: " \n" }, 50006],
    ["a long nonce", { content: "a", nonce: "n".repeat(26) }, 50035],
    ["conflicting mentions", { content: "a", allowed_mentions: { parse: ["users"], users: ["1"] } }, 50035],
    ["a reply to nothing", { content: "a", message_reference: { message_id: "1" } }, 50035],
  ])("refuses %s", async (_, body, code) => {
    const { discord, post } = await setUp();
    await expect(post(body)).rejects.toMatchObject({ status: 400, code });
    expect(discord.posts).toEqual([]);
  });

  it("drops a repeated nonce only when asked to", async () => {
    const { discord, post } = await setUp();
    const first = await post({ content: "a", nonce: "n" });
    expect(await post({ content: "b", nonce: "n", enforce_nonce: true })).toMatchObject({ id: first.id });
    await post({ content: "c", nonce: "n" });
    expect(discord.posts.map(({ text }) => text)).toEqual(["a", "c"]);
  });

  it("pings everybody who is named unless told otherwise", async () => {
    const { discord, server, post, ada } = await setUp();
    const role = server.addRole("Bards");
    await post({ content: `@here <@&${role.id}> <@${ada.id}>` });
    expect(discord.posts[0].pinged).toEqual({ everyone: true, roleIds: [role.id], userIds: [ada.id] });
  });

  it("can hold a send before or after it is posted", async () => {
    const { discord, post } = await setUp();
    for (const posted of [false, true]) {
      const held = discord.nextSend.isHeld({ posted });
      const sending = post({ content: "a" });
      await held.reached;
      expect(discord.posts).toHaveLength(posted ? 2 : 0);
      held.release();
      expect((await sending).id).toBe(discord.posts.at(-1).id);
    }
  });
});

it("refuses a webhook what Discord does, and lets it ping people by default", async () => {
  const { discord, server, general, rest, ada } = await setUp();
  const execute = ({ id, token }, body) => rest.post(`/webhooks/${id}/${token}`, { body, auth: false });
  const webhook = general.addWebhook("Feed");
  const content = `<@${ada.id}>`;
  await expect(execute(webhook, { content, username: "CLYDE" })).rejects.toMatchObject({ code: 50035 });
  await expect(execute({ id: webhook.id, token: "wrong" }, { content })).rejects.toMatchObject({
    code: 50027,
  });
  await expect(execute(server.addForum("ideas").addWebhook("Feed"), { content })).rejects.toMatchObject({
    code: 220001,
  });
  await execute(webhook, { content });
  expect(discord.posts).toMatchObject([{ speakerName: "Feed", pinged: { userIds: [ada.id] } }]);
});

it("lets an edit ping anew unless it says otherwise", async () => {
  const { discord, general, rest, post } = await setUp();
  const { id } = await post({ content: "a", allowed_mentions: { parse: [] } });
  await rest.patch(`/channels/${general.id}/messages/${id}`, { body: { content: "@here" } });
  expect(discord.posts[0].pinged.everyone).toBe(true);
});

it("takes one acknowledgement of a command, and fills a public placeholder with a private follow-up", async () => {
  const { discord, general, rest, ada } = await setUp();
  await rest.put(`/applications/${discord.bot.id}/commands`, {
    body: [{ name: "why", description: "Explain" }],
  });
  const call = ada.run(general, "why");
  const defer = () => rest.post(`/interactions/${call.id}/${call.token}/callback`, { body: { type: 5 } });
  await defer();
  await expect(defer()).rejects.toMatchObject({ code: 40060 });
  await rest.post(`/webhooks/${discord.bot.id}/${call.token}`, { body: { content: "Hush", flags: 64 } });
  expect(call.answers).toMatchObject([{ text: "Hush", private: false }]);
});
