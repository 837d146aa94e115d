import type { Layer } from "../../server/settings/settings-schema.ts";
import { startInProcess } from "./in-process.ts";

/** A connected Telegram bot in the group "Inn", whose admin is Mo and whose member is Ada. */
export async function startInn(options?: Parameters<typeof startInProcess>[0]) {
  const t = await startInProcess({ telegram: true, ...options });
  const spaceId = t.innId;
  const set = (values: Layer, channelId?: string) =>
    t.api.settings.update.mutate({ scope: { spaceId, channelId }, set: values });
  await set({ liveReplies: false, runsPerMinute: 1000 });
  let runCount = 0;

  return {
    ...t,
    ada: t.inn.join(t.telegram.addPerson("Ada")),
    mo: t.inn.join(t.telegram.addPerson("Mo"), "administrator"),
    set,
    /** Waits until every update is stored, and exactly that many more runs are over. */
    async ran(more: number) {
      runCount += more;
      await t.telegram.caughtUp();
      await t.settled(runCount);
    },
    spaceNamed: async (name: string) =>
      (await t.api.spaces.list.query()).filter((space) => space.name === name),
  };
}
