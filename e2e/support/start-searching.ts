import { reachOfConversation } from "../../server/memory/audience/reach.ts";
import type { NewMemory } from "../../server/memory/memory.ts";
import { type Search, searchMemories } from "../../server/memory/search/search-memories.ts";
import { addMemories } from "../../server/memory/store-memories.ts";
import { loadCascade } from "../../server/settings/load-cascade.ts";
import { startInProcess } from "./in-process.ts";

const DAY_MS = 86_400_000;

/** For tests of search, in the home space, as a conversation that everyone can read. */
export async function startSearching(options?: Parameters<typeof startInProcess>[0]) {
  const t = await startInProcess(options);
  const spaceId = t.homeId;
  const cascade = await loadCascade(t.db, { spaceId });
  const reach = await reachOfConversation(t.db, { spaceId, channelId: null, personId: null }, cascade);
  let days = 0;

  const search = (query: string, more?: Partial<Search>) =>
    searchMemories(t.troupe().services, { reach, query, limit: 10, ...more });

  return {
    ...t,
    search,
    /** Each on a day of its own, unless it says otherwise, so that they are no neighbours. */
    remember: (...added: (string | (Partial<NewMemory> & { text: string }))[]) =>
      addMemories(
        t.troupe().services,
        t.db,
        added.map((memory) => ({
          spaceId,
          kind: "journal",
          saidAt: new Date(days++ * DAY_MS),
          ...(typeof memory === "string" ? { text: memory } : memory),
        })),
      ),
    found: async (query: string, more?: Partial<Search>) =>
      (await search(query, more)).hits.map(({ memory }) => memory.text),
    /** What reaches the default minimum. */
    recalled: async (query: string, more?: Partial<Search>) =>
      (await search(query, more)).hits.flatMap(({ memory, score }) =>
        score * 100 >= cascade.values.recallMinScore ? [memory.text] : [],
      ),
  };
}
