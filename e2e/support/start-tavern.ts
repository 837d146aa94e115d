import { desc, eq } from "drizzle-orm";
import { expect } from "vitest";
import { personas, runs } from "../../db/schema/index.ts";
import type { Layer } from "../../server/settings/settings-schema.ts";
import type { FakeChannel } from "../fakes/discord/index.ts";
import { startInProcess } from "./in-process.ts";

/** A connected bot with two people, for tests of who answers what. Replies go out whole unless a test says otherwise. */
export async function startTavern(options?: Parameters<typeof startInProcess>[0]) {
  const t = await startInProcess({ bot: true, ...options });
  const spaceId = t.tavernId;
  let runCount = 0;

  /** For the channel, category or forum of that name, or else for the server. */
  async function set(values: Layer, name?: string) {
    const find = async () =>
      (await t.api.spaces.channels.query({ spaceId })).find((one) => one.name === name);
    if (name) await expect.poll(find).toBeDefined();
    await t.api.settings.update.mutate({ scope: { spaceId, channelId: (await find())?.id }, set: values });
  }
  await set({ liveReplies: false, runsPerMinute: 1000 });

  return {
    ...t,
    ada: t.discord.addPerson("Ada"),
    bram: t.discord.addPerson("Bram"),
    set,
    async addPersona(name: string, triggerWords: string[], avatarId?: string) {
      const persona = { name, prompt: `You are ${name}.`, triggerWords, avatarId };
      return (await t.api.personas.create.mutate({ spaceId, persona })).id;
    },
    /** Waits until exactly that many more runs are over, and returns them, oldest first. */
    async ran(more: number) {
      runCount += more;
      await t.settled(runCount);
      const newest = await t.db
        .select({
          id: runs.id,
          name: personas.name,
          cause: runs.cause,
          state: runs.state,
          reason: runs.reason,
        })
        .from(runs)
        .innerJoin(personas, eq(personas.id, runs.personaId))
        .orderBy(desc(runs.seq))
        .limit(more);
      return newest.toReversed();
    },
    /** Waits until that many more runs than `ran` has counted exist, over or not. */
    admitted: (more: number) => expect.poll(() => t.db.$count(runs)).toBe(runCount + more),
  };
}

/** What the bot has left standing in a channel, each post under the name that it showed. */
export const shown = (channel: FakeChannel) =>
  channel.posts.filter((post) => !post.removed).map((post) => `${post.speakerName ?? "bot"}: ${post.text}`);
