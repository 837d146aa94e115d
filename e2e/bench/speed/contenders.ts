import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { apiClient } from "../../support/api-client.ts";
import type { Variables } from "../../support/spawn-troupe.ts";
import { startTroupe } from "../../support/start-troupe.ts";
import { TEST_SERVER_URL } from "../../support/test-database.ts";
import { MODEL_CACHE } from "../open-bench.ts";
import { attachProbe } from "./attach-probe.ts";
import type { Stage } from "./stage.ts";

export const KEY = randomUUID();

export type Kind = "postgres" | "embedded";

/** Postgres needs a server, in TEST_DATABASE_URL. */
export const KINDS: Kind[] = TEST_SERVER_URL ? ["postgres", "embedded"] : ["embedded"];

export type Measured = Awaited<ReturnType<typeof startMeasured>>;

export const KIND_NAMES = { postgres: "Postgres", embedded: "Embedded" };

export async function startRelay(stack: AsyncDisposableStack, stage: Stage) {
  const probe = stack.use(attachProbe());
  const child = spawn(process.execPath, [join(import.meta.dirname, "relay.ts")], {
    env: { ...stage.env, ...probe.env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  stack.defer(() => void child.kill());
  const [url] = await once(child.stdout.setEncoding("utf8"), "data");
  await stage.discord.waitForConnection();
  return { url: url.trim(), probe };
}

interface Options {
  kind: Kind;
  embeddings?: boolean;
  env?: Variables;
}

/** A real `troupe start` with its default settings, but for the limit on one person's replies. */
export async function startMeasured(
  stack: AsyncDisposableStack,
  stage: Stage,
  { kind, embeddings, env }: Options,
) {
  const probe = stack.use(attachProbe());
  const troupe = stack.adopt(
    await startTroupe({
      env: {
        ...stage.env,
        ...probe.env,
        ...{ TROUPE_API_KEY: KEY, TROUPE_OWNER_PASSWORD: KEY },
        ...{ TROUPE_EMBEDDINGS: embeddings ? "local" : "off", HF_ENDPOINT: process.env.HF_ENDPOINT },
        ...(kind === "embedded" && { DATABASE_URL: undefined }),
        ...env,
      },
    }),
    (one) => one.stop(),
  );
  if (embeddings) {
    mkdirSync(join(MODEL_CACHE, "models"), { recursive: true });
    symlinkSync(join(MODEL_CACHE, "models"), join(troupe.dataDir, "models"));
  }
  const api = apiClient(troupe.url, { key: KEY });
  while ((await api.bots.get.query({ platform: "discord" })).state !== "online") await sleep(100);
  await api.settings.update.mutate({ scope: {}, set: { runsPerMinute: 10_000, maxWaitingRuns: 1000 } });
  // Until the model is loaded, recall would go by words alone.
  if (embeddings) await loadEmbedder(api);
  const spaceId = (await api.spaces.list.query()).find(({ name }) => name === "Tavern")?.id;
  return { ...troupe, api, probe, spaceId };
}

async function loadEmbedder(api: ReturnType<typeof apiClient>) {
  const { id: spaceId } = await api.journal.openServer.mutate({ name: "Warm-up" });
  const line = { id: "1", author: "Ada", text: "The lighthouse is open.", at: new Date() };
  await api.journal.import.mutate({ spaceId, lines: [line] });
  for (let tries = 1; ; tries++) {
    const { textOnly } = await api.journal.search.mutate({ spaceId, query: "lighthouse", limit: 1 });
    if (!textOnly) return;
    if (tries === 60) throw new Error(textOnly);
    await sleep(1000);
  }
}
