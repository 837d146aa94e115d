import { expect, test } from "vitest";
import { bots } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

const DISCORD = { platform: "discord" };
const botOf = (t) => expect.poll(() => t.api.bots.get.query(DISCORD));

test("a token from the dashboard is checked, stored encrypted, and connects once its intent is on", async () => {
  const t = await startInProcess();
  const { token } = t.discord;
  await expect(t.api.bots.connect.mutate({ ...DISCORD, token: "wrong" })).rejects.toThrow(/token/);
  await botOf(t).toMatchObject({ hasToken: false, state: "off" });

  t.discord.intents.messageContent = false;
  await t.api.bots.connect.mutate({ ...DISCORD, token });
  await botOf(t).toMatchObject({ state: "failed", problem: expect.stringContaining("Message Content") });
  t.discord.intents.messageContent = true;
  await t.api.bots.reconnect.mutate(DISCORD);
  await botOf(t).toMatchObject({
    state: "online",
    problem: null,
    inviteUrl: expect.stringContaining("oauth2"),
  });

  expect(await t.api.spaces.list.query()).toMatchObject([
    { isHome: true },
    { name: "Tavern", status: "accepted" },
  ]);
  expect(
    JSON.stringify([await t.db.select().from(bots), await t.api.overview.query(), t.logged]),
  ).not.toContain(token);

  await t.api.bots.disconnect.mutate(DISCORD);
  await expect.poll(() => t.discord.gateway.connections).toBe(0);
  await botOf(t).toMatchObject({ hasToken: false, state: "off" });
});

test("a token that is reset shows its remedy, and its variable locks the field", async () => {
  const t = await startInProcess({ bot: true });
  t.discord.resetToken();
  await botOf(t).toMatchObject({
    state: "failed",
    problem: expect.stringMatching(/token/),
    lockedBy: "DISCORD_TOKEN",
  });
  await expect(t.api.bots.connect.mutate({ ...DISCORD, token: t.discord.token })).rejects.toThrow(
    "DISCORD_TOKEN",
  );
  expect((await t.request("/api/health")).status).toBe(200);
});

test("a bot that starts during an outage connects when it ends, and notices what changed", async () => {
  const t = await startInProcess({ bot: true });
  const other = t.discord.addServer("Other");
  await expect.poll(() => t.api.spaces.list.query()).toHaveLength(3);
  await t.restart(() => {
    t.discord.setDown(true);
    other.remove();
    t.general.remove();
    t.tavern.addChannel("new");
  });
  expect(await t.db.select({ state: bots.state }).from(bots)).not.toEqual([{ state: "online" }]);
  await botOf(t).toMatchObject({ state: "failed" });
  t.discord.setDown(false);
  await t.botOnline();
  expect(await t.api.spaces.list.query()).toMatchObject([{}, { name: "Other", left: true }, { left: false }]);
  expect(await t.api.spaces.channels.query({ spaceId: t.tavernId })).toMatchObject([{ name: "new" }]);
});

test("a burst of channel changes ends in the last state, and loses no message said amid it", async () => {
  const t = await startInProcess({ bot: true });
  const added = Array.from({ length: 200 }, (_, n) => {
    const channel = t.tavern.addChannel(`room-${n}`);
    if (n === 100) t.discord.addPerson("Ada").mention(channel, "First!");
    return channel;
  });
  await added[100].waitForPosts(1);
  await expect.poll(() => t.api.spaces.channels.query({ spaceId: t.tavernId })).toHaveLength(201);
});
