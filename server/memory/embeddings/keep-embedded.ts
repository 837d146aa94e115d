import { searchIndex } from "../../../db/schema/index.ts";
import { createAlarm, pause } from "../../alarm.ts";
import { TroupeError } from "../../errors.ts";
import { logFailure } from "../../log-failure.ts";
import type { Services } from "../../services.ts";
import { adoptModel } from "./adopt-model.ts";
import { embedBatch, RETRY_MS } from "./embed-batch.ts";
import { loadEmbedder, loadSearchIndex } from "./load-embedder.ts";

const IDLE_MS = 30_000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 10 * 60_000;

/** Embeds whatever lacks a vector, until shutdown. Any number of processes may run it. */
export async function keepEmbedded(services: Services, shutdown: AbortSignal) {
  const { db, events, embeddings, log } = services;
  const alarm = createAlarm();
  let chosen = new AbortController();
  let failures = 0;
  let wasBusy = false;
  const subscriptions = [
    events.subscribe("memories", alarm.ring),
    events.subscribe("limits", () => {
      embeddings.overBudget.clear();
      if (failures > 0) chosen.abort();
      else alarm.ring();
    }),
    // A new choice cuts short a download, a slow call or a wait for the next attempt.
    events.subscribe("embeddings", () => chosen.abort()),
  ];

  async function step(signal: AbortSignal) {
    const index = await loadSearchIndex(services);
    const embedder = await loadEmbedder(services, index);
    if (!embedder || index.choice === "provider") await embeddings.release();
    if (!embedder) return pause(Number.POSITIVE_INFINITY, signal);
    await adoptModel(services, index, embedder, signal);
    const embedded = await embedBatch(services, embedder, signal);
    failures = 0;
    if (embedded === 0) await alarm.wait(wasBusy ? 2 * RETRY_MS : IDLE_MS, signal);
    wasBusy = embedded > 0;
  }

  async function report(error: unknown) {
    if (!(error instanceof TroupeError)) return logFailure(log, "Embedding", error);
    // A provider's complaint can quote what it was sent, and this is kept and logged.
    const problem = error.message.replace(/ It said: “.*$/s, "");
    if (failures === 0) log.warn(`Memories are searched by their words alone for now. ${problem}`);
    await db
      .update(searchIndex)
      .set({ problem })
      .catch((failure) => logFailure(log, "Embedding", failure));
  }

  let signal = AbortSignal.any([shutdown, chosen.signal]);
  while (!shutdown.aborted) {
    if (signal.aborted) {
      chosen = new AbortController();
      signal = AbortSignal.any([shutdown, chosen.signal]);
      failures = 0;
      embeddings.adopted = undefined;
      embeddings.restUntil = 0;
    }
    try {
      await step(signal);
    } catch (error) {
      if (signal.aborted) continue;
      await report(error);
      embeddings.adopted = undefined;
      await pause(Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++), signal);
    }
  }
  for (const unsubscribe of subscriptions) unsubscribe();
}
