import { eq } from "drizzle-orm";
import { channels, memories } from "../../db/schema/index.ts";
import { type Search, searchMemories } from "../../server/memory/search/search-memories.ts";
import type { Services } from "../../server/services.ts";
import { readLocomo } from "./locomo.ts";
import { addSpace, reachIn } from "./open-bench.ts";
import { judge, mean, percent } from "./report.ts";
import { seedEmbeddings } from "./seed-embeddings.ts";
import { sampleTurns, seedMemories } from "./seed-memories.ts";
import { UNRELATED, UNRELATED_HELD_OUT } from "./unrelated-questions.ts";

const QUERIES = 100;
const MAX_MS = { postgres: 100, embedded: 250 };

/** One server with twenty channels, a quarter of them restricted, and a quiet one that has a message in 500. */
export async function seedServer(services: Services, size: number) {
  const spaceId = await addSpace(services, "Crowded");
  const rooms = Array.from({ length: 21 }, (_, at) => ({
    spaceId,
    platformId: String(at),
    kind: "channel" as const,
    name: `room-${at}`,
    restricted: at >= 15 && at < 20,
  }));
  const ids = (await services.db.insert(channels).values(rooms).returning()).map(({ id }) => id);
  await seedMemories(services, spaceId, size, (place) => ({
    channelId: ids[place % 500 === 0 ? 20 : Math.floor(place / 20) % 20],
  }));
  await seedEmbeddings(services);
  return { spaceId, busyId: ids[0] ?? "", quietId: ids[20] ?? "" };
}

/** The whole of a search, with the embedding of its query. */
export async function timeSearches(
  services: Services,
  { spaceId, busyId, quietId }: Awaited<ReturnType<typeof seedServer>>,
) {
  const reach = await reachIn(services, spaceId, busyId);
  const spread = (all: string[]) =>
    all.filter((_, at) => at % Math.floor(all.length / QUERIES) === 0).slice(0, QUERIES);
  const turns = sampleTurns().map(({ text }) => text);
  const questions = spread(
    readLocomo()?.flatMap((talk) => talk.questions.map(({ question }) => question)) ?? turns,
  );
  const unrelated = [...UNRELATED, ...UNRELATED_HELD_OUT];
  const cases: Record<string, [queries: string[], search: Partial<Search>]> = {
    "questions, text": [questions, { by: "text" }],
    "questions, hybrid": [questions, {}],
    "chat messages, hybrid": [spread(turns), {}],
    "five messages at once, hybrid": [spread(turns.map((_, at) => turns.slice(at, at + 5).join("\n"))), {}],
    "one quiet channel, hybrid": [questions, { where: eq(memories.channelId, quietId) }],
    "unrelated questions, text": [unrelated, { by: "text" }],
    "unrelated questions, hybrid": [unrelated, {}],
  };

  const rows: Record<string, object> = {};
  await searchMemories(services, { reach, query: "warm up the model", limit: 10, patient: true });
  for (const [name, [queries, search]] of Object.entries(cases)) {
    const times: number[] = [];
    const recalls: number[] = [];
    for (const query of queries) {
      const start = performance.now();
      const { hits } = await searchMemories(services, { reach, query, limit: 10, patient: true, ...search });
      times.push(Math.round(performance.now() - start));
      recalls.push(Number(hits.some(({ score }) => score >= 0.5)));
    }
    times.sort((a, b) => a - b);
    const p95 = times[Math.ceil(times.length * 0.95) - 1] ?? Number.POSITIVE_INFINITY;
    const most = MAX_MS[services.databaseKind];
    rows[name] = {
      median: times[Math.floor(times.length / 2)],
      p95,
      target: judge(p95 <= most, `${most} ms`),
      "recall something": percent(mean(recalls)),
    };
  }
  return rows;
}
