import { sql } from "drizzle-orm";
import { expect } from "vitest";
import type { FakeChannel } from "../fakes/discord/index.ts";
import { signInFromDiscord } from "../support/sign-in-from-discord.ts";
import { startTavern } from "../support/start-tavern.ts";
import { isPrivate, MEMBERS, type Name, type Room, type Server } from "./oracle.ts";

const NAMES = ["Ada", "Bram", "Cy"] as const;

/** Two servers and three people, with a place of every kind. Each `Room` is the oracle's view of a real one. */
export async function setStage() {
  const t = await startTavern();
  const servers = { Tavern: t.tavern, Inn: t.discord.addServer("Inn") };
  const people = { Ada: t.ada, Bram: t.bram, Cy: t.discord.addPerson("Cy") };
  const mods = t.tavern.addRole("Mods");
  const channels = new Map<Room, FakeChannel>();
  function add(room: Omit<Room, "kind" | "server">, server: Server = "Tavern") {
    const { name, parent, only, adult } = room;
    const added: Room = { ...room, server, kind: parent ? "thread" : "channel" };
    const channel = parent
      ? channels.get(parent).addThread(name, { private: Boolean(only) })
      : servers[server].addChannel(name, { nsfw: adult, ...(only && { restricted: true, openTo: [mods] }) });
    channels.set(added, channel);
    return added;
  }
  const [square, hall, staff] = [
    add({ name: "square" }),
    add({ name: "hall" }),
    add({ name: "staff", only: ["Bram"] }),
  ];
  const [games, adult] = [add({ name: "games" }), add({ name: "adult", adult: true })];
  add({ name: "hall-aside", parent: hall });
  add({ name: "staff-aside", parent: staff });
  add({ name: "ticket", parent: square, only: ["Ada"] });
  add({ name: "plaza" }, "Inn");

  const inn = async () => (await t.api.spaces.list.query()).find(({ name }) => name === "Inn");
  await expect.poll(inn).toBeDefined();
  const spaceIds = { Tavern: t.tavernId, Inn: (await inn()).id };
  await t.api.spaces.decide.mutate({ spaceId: spaceIds.Inn, status: "accepted" });
  const set = {
    liveReplies: false,
    runsPerMinute: 1000,
    membersMayWebChat: true,
    historySize: 4,
    recallMinScore: 0,
  };
  await t.api.settings.update.mutate({ scope: {}, set });
  await t.set({ moderatorRoles: [{ id: mods.id, name: "Mods" }] });
  t.tavern.giveRole(t.bram, mods);

  const rooms = [...channels.keys()];
  const browsers = {} as Record<Name, Awaited<ReturnType<typeof signInFromDiscord>>>;
  const chats = new Map<Room, string>();
  for (const name of NAMES) {
    const server = MEMBERS.Tavern.includes(name) ? "Tavern" : "Inn";
    const theirs = (["Tavern", "Inn"] as const).filter((one) => MEMBERS[one].includes(name));
    for (const one of theirs) servers[one].join(people[name]);
    people[name].say(channels.get(rooms.find((room) => room.server === server)), "Hello");
    browsers[name] = await signInFromDiscord(
      t,
      people[name],
      theirs.map((one) => servers[one]),
    );
    const [dm, web] = (["dm", "web"] as const).map(
      (kind): Room => ({ name: `${name}'s ${kind}`, kind, server, only: [name] }),
    );
    channels.set(dm, people[name].dmChannel);
    chats.set(web, (await browsers[name].api.chat.create.mutate({ spaceId: spaceIds[server] })).id);
    rooms.push(dm, web);
  }
  const count = async (query: ReturnType<typeof sql>) => (await t.db.execute(query)).length;
  await expect.poll(() => count(sql`select from messages where content = 'Hello'`)).toBe(3);

  /** Says it, waits for the reply and for the work that follows, and returns a way to delete it. */
  async function say(name: Name, room: Room, text: string, file?: string) {
    const { api, send } = browsers[name];
    const id = chats.get(room);
    const files = file ? [{ name: "notes.txt", mediaType: "text/plain", bytes: Buffer.from(file) }] : [];
    const message = id ? undefined : people[name].mention(channels.get(room), text, { files });
    if (id) await (await send(id, text)).text();
    for (const dm of rooms) if (!isPrivate(room) && dm.name === `${name}'s dm`) dm.server = room.server;
    await t.ran(1);
    const busy = sql`select from summaries where state = 'waiting' union all select from documents where state in ('reading', 'indexing')`;
    await expect.poll(() => count(busy), { interval: 10 }).toBe(0);

    const [{ id: messageId }] = await t.db.execute<{ id: string }>(
      sql`select trigger_id as id from runs order by seq desc limit 1`,
    );
    return async () => {
      if (id) await api.chat.deleteMessage.mutate({ id, messageId });
      message?.remove();
      await expect
        .poll(() => count(sql`select from messages where id = ${messageId} and deleted_at is not null`))
        .toBe(1);
    };
  }

  /** #hall and its thread become private, or #games and #adult swap their age restriction. */
  async function change(how: "restrict" | "adult") {
    if (how === "restrict") {
      hall.only = ["Bram"];
      channels.get(hall).update({ restricted: true, openTo: [mods] });
    }
    for (const room of how === "adult" ? [adult, games] : []) {
      room.adult = !room.adult;
      channels.get(room).update({ nsfw: room.adult });
    }
    const done = how === "adult" ? sql`name = 'games' and age_restricted` : sql`name = 'hall' and restricted`;
    await expect.poll(() => count(sql`select from channels where ${done}`)).toBe(1);
  }

  /** All that the API will tell someone, whether or not they are staff. */
  async function browse(name: Name) {
    const { api, request } = browsers[name];
    const answers: unknown[] = [await (await request("/api/privacy/export")).text()];
    for (const { id: spaceId } of await api.myMemories.servers.query()) {
      for (const kind of ["fact", "journal"] as const)
        answers.push(await api.myMemories.list.query({ spaceId, kind }));
    }
    const each = async <Item>(items: Item[], get: (item: Item) => Promise<unknown>) =>
      answers.push(items, await Promise.all(items.map(get)));
    await each((await api.runs.list.query({ limit: 100 })).items, ({ id }) => api.runs.inspect.query({ id }));
    await each(
      [...chats].flatMap(([room, id]) => (room.only.includes(name) ? id : [])),
      (id) => api.chat.recallable.query({ id, query: "lantern" }),
    );
    if (name === "Bram") {
      const spaceId = spaceIds.Tavern;
      await each((await api.memories.list.query({ spaceId, limit: 200 })).items, ({ id }) =>
        api.memories.get.query({ spaceId, id }),
      );
      answers.push(await api.memories.changes.query({ spaceId, by: "anyone" }));
      answers.push(await api.memories.list.query({ spaceId, by: "meaning", filter: { words: "lantern" } }));
      await each(await api.summaries.conversations.query({ spaceId }), ({ id }) =>
        api.summaries.get.query({ id }),
      );
    }
    return JSON.stringify(answers);
  }

  return { t, rooms, square, changing: [hall, games, adult], browsers, say, change, browse };
}
