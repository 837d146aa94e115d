// The memory browser at 100,000 memories: `npm run bench -- browse-speed`. It uses Postgres if TEST_DATABASE_URL is set.
import { channels, people } from "../../db/schema/index.ts";
import { found } from "../../server/errors.ts";
import type { Services } from "../../server/services.ts";
import { appRouter, type RouterInputs } from "../../server/trpc/router.ts";
import { openTestDatabase } from "../support/test-database.ts";
import { addSpace, openBench } from "./open-bench.ts";
import { judge } from "./report.ts";
import { seedMemories } from "./seed-memories.ts";

const MEMORIES = 100_000;
const TRIES = 20;
const MAX_MS = 300;

async function seed(services: Services) {
  const { db } = services;
  const spaceId = await addSpace(services, "Crowded");
  const places = await db
    .insert(channels)
    .values(
      Array.from({ length: 50 }, (_, at) => ({
        spaceId,
        platformId: `${at}`,
        kind: "channel" as const,
        name: `room-${at}`,
        restricted: at >= 40,
      })),
    )
    .returning();
  const members = await db
    .insert(people)
    .values(Array.from({ length: 503 }, (_, at) => ({ name: `Member ${at}` })))
    .returning();
  await seedMemories(services, spaceId, MEMORIES, (at) => {
    const author = members[at % members.length];
    return {
      authorId: author?.id,
      authorName: author?.name,
      ...(at % 11 === 0 ? { privateTo: author?.id } : { channelId: places[at % places.length]?.id }),
      ...(at % 97 === 0 && { kind: "fact", aboutId: author?.id }),
    };
  });
  return { spaceId, channelId: found(places, "channel").id, personId: found(members, "person").id };
}

async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { result, ms: Math.round(performance.now() - start) };
}

await using bench = await openBench(await openTestDatabase());
const { services } = bench;
const { spaceId, channelId, personId } = await seed(services);
const { memories } = appRouter.createCaller({
  ...services,
  actor: { personId, via: "session", isOwner: false, roles: new Map([[spaceId, "moderator"]]) },
  signal: new AbortController().signal,
});

const filters: Record<string, RouterInputs["memories"]["list"]["filter"]> = {
  "no filter": {},
  facts: { kind: "fact" },
  "one person": { person: personId },
  "one channel": { channelId },
  "one month": { from: new Date("2023-03-01"), before: new Date("2023-04-01") },
  "a common word": { words: "great" },
  "two rare words": { words: "pottery class" },
  "an exact phrase": { words: '"support group"' },
  "stop words alone": { words: "to be" },
  "word, channel and month": {
    words: "great",
    channelId,
    from: new Date("2023-03-01"),
    before: new Date("2023-04-01"),
  },
  pinned: { pinned: true },
  deleted: { status: "deleted" },
};

console.log(
  `\nThe memory browser's first page with its count, as a moderator, ${services.databaseKind}, ${TRIES} tries, in ms`,
);
const rows: Record<string, object> = {};
for (const [name, filter] of Object.entries(filters)) {
  const tries = [];
  for (let done = 0; done < TRIES; done++) tries.push(await timed(() => memories.list({ spaceId, filter })));
  const times = tries.map(({ ms }) => ms).toSorted((a, b) => a - b);
  const p95 = times[Math.ceil(TRIES * 0.95) - 1] ?? Infinity;
  const target = judge(p95 <= MAX_MS, `${MAX_MS} ms`);
  rows[name] = { counted: tries[0]?.result.matching?.count, median: times[TRIES / 2], p95, target };
}
console.table(rows);

const on = { filter: {}, upTo: Number.MAX_SAFE_INTEGER };
const deletion = await timed(() => memories.act({ spaceId, action: "delete", on }));
console.table({
  "list people": (await timed(() => memories.people({ spaceId }))).ms,
  [`delete ${deletion.result.changed}`]: deletion.ms,
  "list recent changes": (await timed(() => memories.changes({ spaceId }))).ms,
  "undo the deletion": (await timed(() => memories.undo({ spaceId, batchId: deletion.result.batchId }))).ms,
});
