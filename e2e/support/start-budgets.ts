import { asc } from "drizzle-orm";
import { modelCalls } from "../../db/schema/index.ts";
import type { RouterInputs } from "../../server/trpc/router.ts";
import { startRouting } from "./start-routing.ts";
import { zoneAtNoon } from "./zone-at-noon.ts";

type Limit = RouterInputs["budgets"]["save"]["limit"];

/** A tavern for tests of limits and costs. */
export async function startBudgets(options?: Parameters<typeof startRouting>[0]) {
  const t = await startRouting(options);
  const spaceId = t.tavernId;

  /** Unless it says otherwise, a daily one on the whole tavern's replies, which its admins may change. */
  async function limit(given: Partial<Limit>, api = t.api) {
    const fields: Limit = { spaceId, scope: "everyone", measure: "replies", period: "day", ...given };
    let saved = await api.budgets.save.mutate({ limit: fields });
    return {
      id: saved.id,
      async change(changed: Partial<Limit>) {
        saved = await api.budgets.save.mutate({ ...saved, limit: Object.assign(fields, changed) });
      },
      remove: () => api.budgets.remove.mutate({ id: saved.id }),
      /** As the Budgets page shows them. */
      async gauges() {
        const { limits } = await api.budgets.list.query({ spaceId: fields.spaceId });
        const { gauges = [] } = limits.find(({ id }) => id === saved.id) ?? {};
        return gauges.map(({ name, used, state }) => ({ name, used, state }));
      },
    };
  }

  /** Resolves with what the bot posted in answer. */
  async function ask(person = t.ada, channel = t.general) {
    const before = channel.posts.length;
    if (channel === person.dmChannel) person.dm("Hello?");
    else person.mention(channel, "Hello?");
    await t.ran(1);
    return channel.posts.slice(before).map(({ text }) => text);
  }

  const timeZone = zoneAtNoon();
  await t.api.settings.update.mutate({ scope: {}, set: { timeZone } });

  return {
    ...t,
    timeZone,
    limit,
    ask,
    ledger: () => t.db.select().from(modelCalls).orderBy(asc(modelCalls.createdAt)),
    idOf: async (search: string) => (await t.api.budgets.people.query({ spaceId, search }))[0]?.id,
  };
}
