import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { loadConfig } from "../../cli/environment/load-config.ts";
import { openTroupe } from "../../cli/open-troupe.ts";
import { messages } from "../../db/schema/index.ts";
import type { Layer } from "../../server/settings/settings-schema.ts";
import type { FakeChannel, FakeDiscord, FakePerson } from "../fakes/discord/index.ts";
import { apiClient } from "../support/api-client.ts";
import type { Variables } from "../support/spawn-troupe.ts";
import { MAIN, PEOPLE_IN_A_CHANNEL, PERSONAS, type Room } from "./plan.ts";
import { promptOf } from "./script-model.ts";

export const MODELS = ["fake-model", "fake-spare"];

export type Scene = ReturnType<typeof populate>;

/** Makes the plan's rooms on the fake Discord, with their people and one moderator for all. */
export function populate(discord: FakeDiscord, rooms: Room[]) {
  const moderator = discord.addPerson("Mo");
  const servers = [...new Set(rooms.map(({ server }) => server))].map((index) => {
    const server = discord.addServer(`Server ${index}`);
    const moderators = server.addRole("Moderators");
    server.giveRole(moderator, moderators);
    return { server, moderators };
  });
  const places = rooms.map(
    ({ server: index, kind }, room): { channel: FakeChannel; people: FakePerson[] } => {
      const { server } = servers[index];
      const people = Array.from({ length: kind === "dm" ? 1 : PEOPLE_IN_A_CHANNEL }, (_, person) =>
        discord.addPerson(`Guest ${room}-${person}`),
      );
      for (const person of people) server.join(person);
      if (kind === "dm") return { channel: people[0].dmChannel, people };
      // A thread shares its webhook with the channel that holds it.
      const [first] = server.channels;
      return {
        channel: kind === "thread" ? first.addThread(`room-${room}`) : server.addChannel(`room-${room}`),
        people,
      };
    },
  );
  return { moderator, servers, places };
}

/** Sets Troupe up through its API, as an owner would, in this process. It is stopped again before the run. */
export async function configure(variables: Variables, cwd: string, scene: Scene, settings: Layer) {
  await using cleanup = new AsyncDisposableStack();
  const troupe = await openTroupe(loadConfig(variables, cwd), pino({ level: "silent" }), cleanup);
  cleanup.defer(troupe.stop);
  await troupe.start();
  const api = apiClient("http://localhost", {
    key: variables.TROUPE_API_KEY,
    fetch: (url, init) => troupe.web.handle(new Request(url, init), null),
  });
  const until = async (what: string, holds: () => Promise<boolean>) => {
    for (let tries = 0; !(await holds()); tries++) {
      if (tries > 600) throw new Error(`Setting up waited in vain for ${what}.`);
      await sleep(100);
    }
  };
  const listSpaces = async () => (await api.spaces.list.query()).filter(({ isHome }) => !isHome);
  await until("the servers", async () => (await listSpaces()).length === scene.servers.length);

  const [provider] = (await api.models.list.query()).providers;
  const model = { name: MODELS[1], contextWindow: 128_000 };
  const spare = await api.models.add.mutate({ providerId: provider.id, model });
  await api.settings.update.mutate({ scope: {}, set: { fallbackModelIds: [spare.modelId], ...settings } });

  for (const { id: spaceId, name } of await listSpaces()) {
    const { moderators } = scene.servers.find(({ server }) => server.name === name);
    for (const name of PERSONAS) {
      const persona = { name, prompt: promptOf(name), triggerWords: [name] };
      const { id: personaId } = await api.personas.create.mutate({ spaceId, persona });
      const set = { personaId, moderatorRoles: [{ id: moderators.id, name: "Moderators" }] };
      if (name === MAIN) await api.settings.update.mutate({ scope: { spaceId }, set });
    }
    await api.tools.setPolicy.mutate({ scope: { spaceId }, tool: "roll_dice", policy: "ask" });
  }

  // Direct messages are answered for people who have been seen in a server.
  const direct = scene.places.filter(({ channel }) => channel.kind === "dm").map(({ people }) => people[0]);
  for (const person of direct) {
    const { server } = scene.servers.find(({ server }) => server.members.has(person.id));
    person.say(server.channels[0], "Good evening.");
  }
  const { db } = troupe.services;
  await until("the greetings", async () => (await db.$count(messages)) === direct.length);
  // Discord gives a bot no list of its direct messages, so one that begins during downtime cannot be found.
  for (const person of direct) person.dm("Are you there?");
  await until("the first replies", async () => (await db.$count(messages)) === 3 * direct.length);
}
