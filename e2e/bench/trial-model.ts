// The real trial model with the starter persona: `npm run bench -- trial-model`. Its first run downloads 271 MB.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { desc, eq } from "drizzle-orm";
import { modelCalls } from "../../db/schema/index.ts";
import { chatMessageSchema } from "../../server/conversations/message-schema.ts";
import { found } from "../../server/errors.ts";
import { replyStream } from "../../server/http/reply-stream.ts";
import { TRIAL } from "../../server/models/trial/trial-model.ts";
import { admitWebMessage } from "../../server/runs/admit-web-message.ts";
import { appRouter } from "../../server/trpc/router.ts";
import { openTestDatabase } from "../support/test-database.ts";
import { MODEL_CACHE, openBench } from "./open-bench.ts";

const MESSAGES = [
  "Hello! Who are you?",
  "I had a rough day at work.",
  "What should I cook tonight?",
  "Tell me a short story about a dragon.",
  "What is the capital of France?",
  "Thank you, good night!",
];

await using bench = await openBench(await openTestDatabase());
await bench.start();
const { services } = bench;
const actor = { personId: services.home.ownerId, via: "session" as const, isOwner: true, roles: new Map() };
const caller = { ...services, actor, signal: new AbortController().signal };
const api = appRouter.createCaller(caller);

await api.trialModel.install();
while ((await api.trialModel.get()).busy) await pause(200);
const { problem } = await api.trialModel.get();
if (problem) throw new Error(problem);
const folder = join(MODEL_CACHE, "models", TRIAL.repository);
const sizes = readdirSync(folder).flatMap((name) =>
  name.endsWith(".onnx") ? [] : statSync(join(folder, name)).size,
);
console.log(`\n${TRIAL.name}: ${Math.round(sizes.reduce((sum, size) => sum + size) / 1e6)} MB to download`);

// So that the first reply pays for loading it, as one does after a quiet spell.
await services.trialModel.release();
const chat = await api.chat.create();
const rows = [];
for (const text of MESSAGES) {
  const { runId } = await admitWebMessage(caller, chatMessageSchema.parse({ conversationId: chat.id, text }));
  await (await replyStream(caller, runId, caller.signal)).text();
  const calls = await services.db
    .select()
    .from(modelCalls)
    .where(eq(modelCalls.runId, runId))
    .orderBy(desc(modelCalls.createdAt));
  const { inputTokens, outputTokens, firstTokenMs, durationMs } = found(calls, "call");
  console.log(`> ${text}\n${(await api.chat.get({ id: chat.id })).messages.at(-1)?.content}`);
  rows.push({
    "tokens read": inputTokens,
    "tokens written": outputTokens,
    "first word, ms": firstTokenMs,
    "tokens a second": Math.round(((outputTokens - 1) * 1000) / (Number(durationMs) - Number(firstTokenMs))),
    "memory, MB": Math.round(Number(services.trialModel.state().memory) / 1e6),
  });
}
console.table(rows);
