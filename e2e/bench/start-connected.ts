import { setTimeout as sleep } from "node:timers/promises";
import type { startFakeDiscord } from "../fakes/discord/index.ts";
import type { FakeModel } from "../fakes/models/index.ts";
import { apiClient } from "../support/api-client.ts";
import { startTroupe } from "../support/start-troupe.ts";

const KEY = "a-key-for-the-benchmarks";

/** A real `troupe start` on these fakes, which ends with the stack. Resolves with its API once the bot is online. */
export async function startConnected(
  stack: AsyncDisposableStack,
  model: FakeModel,
  discord: Awaited<ReturnType<typeof startFakeDiscord>>,
) {
  const env = { TROUPE_API_KEY: KEY, TROUPE_MODEL_URL: model.url, TROUPE_MODEL: model.modelId };
  const troupe = stack.adopt(await startTroupe({ env: { ...env, ...discord.env } }), (one) => one.stop());
  const api = apiClient(troupe.url, { key: KEY });
  while ((await api.bots.get.query({ platform: "discord" })).state !== "online") await sleep(100);
  return { api };
}
