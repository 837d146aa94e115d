import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { eq, isNotNull, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { gateways, memberships, platformCounters, shards, spaces } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { startGateway } from "../../e2e/support/start-gateway.ts";

const botOf = (t, platform = "discord") => t.api.bots.get.query({ platform });

/** How many shards each gateway has online, the longest-serving first. */
const shares = (t, platform = "discord") =>
  expect.poll(async () => {
    const bot = await botOf(t, platform);
    const online = bot.shards.filter(({ state }) => state === "online");
    return bot.gateways.map(({ id }) => online.filter(({ gatewayId }) => gatewayId === id).length);
  });

/** A bot in this many servers, which has not been connected yet. */
async function startSharded(serverCount: number, sharding: object) {
  const t = await startInProcess();
  Object.assign(t.discord.gateway.sharding, sharding);
  const others = Array.from({ length: serverCount - 1 }, (_, n) => t.discord.addServer(`Server ${n + 1}`));
  return {
    ...t,
    servers: [t.tavern, ...others],
    rooms: [t.general, ...others.map((server) => server.addChannel("general"))],
    connect: () => t.api.bots.connect.mutate({ platform: "discord", token: t.discord.token }),
    statuses: async () =>
      (await t.db.select().from(spaces).where(isNotNull(spaces.platform))).map(({ status, leftAt }) =>
        leftAt ? "left" : status,
      ),
  };
}

test("gateways divide the shards, keep to Discord's pace, and hand over with nothing lost", async () => {
  const t = await startSharded(4, { recommended: 4, concurrency: 2, startGapMs: 400 });
  const { discord, rooms, servers } = t;
  discord.intents.presences = true;
  const people = rooms.map((_, n) => discord.addPerson(`Guest ${n}`));
  const askEverywhere = () => people.map((person, n) => person.mention(rooms[n], "Hello"));
  const second = await startGateway(t);
  for (const { platforms } of [t.troupe().services, second.services])
    platforms.get("discord").platform.sharding.startGapMs = 400;
  await t.connect();
  await shares(t).toEqual([2, 2]);
  expect(discord.gateway.shards).toEqual(["0/4", "1/4", "2/4", "3/4"]);
  expect(await t.statuses()).toEqual(Array(4).fill("accepted"));

  askEverywhere();
  await t.settled(4);
  people[3].dm("In private");
  await t.settled(5);
  for (const [n, server] of servers.entries()) server.setPresence(people[n], "online");
  const present = () => t.db.$count(memberships, isNotNull(memberships.presence));
  await expect.poll(present).toBe(4);

  const before = (await botOf(t)).shards;
  await second.stop();
  askEverywhere();
  people[3].dm("And in private");
  await shares(t).toEqual([4]);
  await t.settled(10);
  expect(rooms.map(({ posts }) => posts.length)).toEqual([2, 2, 2, 2]);
  await expect.poll(present).toBe(4);
  expect(await t.statuses()).toEqual(Array(4).fill("accepted"));
  const [{ gatewayId: survivor }] = (await botOf(t)).shards;
  askEverywhere();
  await t.settled(14);
  const reads = ({ id }) =>
    discord.requests.filter(({ method, path }) => method === "GET" && path.endsWith(`${id}/messages`));
  const kept = rooms.filter((_, n) => before[n].gatewayId === survivor);
  expect(
    kept.map((room) => reads(room).length),
    "Another shard's session leaves no gap",
  ).toEqual([1, 1]);
  expect(discord.gateway.sharding.tooSoon).toBe(0);
  expect(discord.requests.filter(({ method }) => method === "PUT")).toHaveLength(1);
  expect(t.logged).toEqual([]);
});

test("a bot that outgrows its shards gets more, and a server that it joined meanwhile still waits", async () => {
  const t = await startSharded(2, { mostServers: 2, concurrency: 4 });
  const { discord } = t;
  await t.connect();
  await shares(t).toEqual([1]);

  await t.restart(() => {
    t.config.discord.shards = 1;
    discord.gateway.sharding.recommended = 2;
    discord.addServer("Stranger's");
    discord.addPerson("Ada").mention(t.rooms[1], "Anyone?");
  });
  await expect.poll(() => botOf(t)).toMatchObject({ problem: expect.stringContaining("DISCORD_SHARDS") });
  await t.restart(() => delete t.config.discord.shards);
  await shares(t).toEqual([2]);
  expect((await t.statuses()).sort()).toEqual(["accepted", "accepted", "pending"]);
  await t.rooms[1].waitForPosts(1);

  await t.db.delete(platformCounters);
  discord.gateway.sharding.recommended = 3;
  discord.gateway.drop({ resume: false, code: 4011 });
  await shares(t).toEqual([3]);
  expect(discord.gateway.shards).toEqual(["0/3", "1/3", "2/3"]);
});

test("a gateway that loses the database is replaced, and on its return stores nothing stale", async () => {
  const t = await startInProcess({ bot: true, telegram: true });
  const ada = t.discord.addPerson("Ada");
  const first = await startGateway(t);
  await shares(t).toEqual([1, 0]);
  await shares(t, "telegram").toEqual([1, 0]);
  await t.restart();
  await shares(t).toEqual([1, 0]);
  await shares(t, "telegram").toEqual([1, 0]);
  const [before] = (await botOf(t)).gateways;

  first.cutOff();
  t.tavern.update({ name: "Stale" });
  ada.mention(t.general, "Anyone?");
  t.telegram.addPerson("Bram").mention(t.inn, "And here?");
  await t.settled(2);
  await shares(t).toEqual([1]);
  await shares(t, "telegram").toEqual([1]);
  expect((await botOf(t)).gateways).not.toContainEqual(before);
  await t.db.update(spaces).set({ name: "Fresh" }).where(eq(spaces.id, t.tavernId));

  first.cutOff(false);
  await shares(t).toEqual([1, 0]);
  await expect.poll(() => t.discord.gateway.connections).toBe(1);
  await first.stop();
  await t.settled(2);
  expect(await t.db.$count(spaces, eq(spaces.name, "Fresh"))).toBe(1);
});

test("a killed process does not wait for its own lease, and with no gateway alive the dashboard says so", async () => {
  const t = await startInProcess({ bot: true });
  const dead = {
    platform: "discord",
    revision: 0,
    host: hostname(),
    pid: process.pid,
    processKey: randomUUID(),
  };
  await t.restart(async () => {
    const [{ id }] = await t.db
      .insert(gateways)
      .values({ ...dead, expiresAt: new Date(0) })
      .returning();
    await t.db.update(shards).set({ gatewayId: id, state: "online" });
    expect(await botOf(t)).toMatchObject({
      state: "failed",
      problem: expect.stringContaining("nobody is listening"),
    });
    await t.db.update(gateways).set({ expiresAt: sql`now() + interval '1 day'` });
  });
  await t.discord.waitForConnection(2);
  await shares(t).toEqual([1]);
});
