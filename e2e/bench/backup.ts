// What a backup costs the replies on the embedded database, which has one connection for both.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openDatabase } from "../../db/open-database.ts";
import { makeBackup } from "../../server/backups/make-backup.ts";
import { createChatSchema } from "../../server/conversations/chat-schema.ts";
import { createChat } from "../../server/conversations/create-chat.ts";
import { admitWebMessage } from "../../server/runs/admit-web-message.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { copyMigratedDatabase } from "../support/test-database.ts";
import { openBench } from "./open-bench.ts";

const ROWS = Number(process.env.BACKUP_ROWS ?? 200_000);
const ALONE = 20;
const GAP_MS = 500;

await using stack = new AsyncDisposableStack();
const dataDir = mkdtempSync(join(tmpdir(), "troupe-backup-"));
stack.defer(() => rmSync(dataDir, { recursive: true }));
await copyMigratedDatabase(dataDir);
const model = stack.use(await startFakeModel({ format: "openai" }));
const { services, start } = stack.use(
  await openBench(await openDatabase({ dataDir }), {
    TROUPE_DATA_DIR: dataDir,
    TROUPE_EMBEDDINGS: "off",
    TROUPE_MODEL_URL: model.url,
    TROUPE_MODEL: model.modelId,
  }),
);
const { db, home } = services;
await db.execute(`create unlogged table ballast as
  select gen_random_uuid() as id, now() as at, repeat(md5(n::text), 12) as text from generate_series(1, ${ROWS}) n`);
await db.execute("vacuum ballast");
await db.execute(`update settings set "values" = "values" || '{"runsPerMinute": 10000}'`);
await start();

const actor = { personId: home.ownerId, via: "operator", isOwner: true, roles: new Map() } as const;
const caller = { ...services, actor };

/** In ms, from a message until the provider has the request. */
async function turn() {
  const chat = await createChat(caller, createChatSchema.parse({ spaceId: home.spaceId }));
  const reply = model.hold();
  const began = performance.now();
  await admitWebMessage(caller, { conversationId: chat.id, text: "Hello" });
  await reply.requested;
  const ms = performance.now() - began;
  reply.send("Hello.");
  reply.finish();
  await sleep(GAP_MS);
  return ms;
}

function spread(times: number[]) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms of ${sorted.length}`;
}

const alone: number[] = [];
for (let warm = 0; warm < 5; warm++) await turn();
while (alone.length < ALONE) alone.push(await turn());

const rss = [process.memoryUsage.rss()];
const began = performance.now();
let name: string | undefined;
let seconds = 0;
const making = makeBackup(services, "manual", new AbortController().signal).then((made) => {
  [name, seconds] = [made, (performance.now() - began) / 1000];
});
const during: number[] = [];
while (!seconds) {
  during.push(await turn());
  rss.push(process.memoryUsage.rss());
}
await making;

const megabytes = (bytes: unknown) => `${Math.round(Number(bytes) / 1e6)} MB`;
const [{ bytes }] = await db.execute("select pg_database_size(current_database()) as bytes");
const { size } = statSync(join(dataDir, "backups", name));
console.log(
  `Backup of an embedded database of ${megabytes(bytes)}: ${seconds.toFixed(1)} s, ${megabytes(size)}`,
);
console.log(`  message to provider, without it: ${spread(alone)}`);
console.log(`  message to provider, during it: ${spread(during)}`);
console.log(`  memory grew by at most ${megabytes(Math.max(...rss) - rss[0])}`);
