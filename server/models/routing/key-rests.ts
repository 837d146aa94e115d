import { createHash } from "node:crypto";
import type { ModelError } from "../model-error.ts";
import type { RoutedModel } from "./route.ts";

type Key = string | null;

const REFUSED_MS = 10 * 60_000;
const LONGEST_REST_MS = 60 * 60_000;

export type KeyRests = ReturnType<typeof createKeyRests>;

/** What providers have told this process about its keys, so that one reply need not find out what the last one did. */
export function createKeyRests(now = Date.now) {
  const rests = new Map<string, { until: number; error: ModelError }>();
  // Rate limits are kept for each model.
  const nameOf = ({ provider, id }: RoutedModel, key: Key) =>
    createHash("sha256").update(`${id} ${provider.baseUrl} ${key}`).digest("base64");

  return {
    record(model: RoutedModel, key: Key, error: ModelError) {
      for (const [name, { until }] of rests) if (until <= now()) rests.delete(name);
      const ms = error.retryable ? error.retryAfterMs : REFUSED_MS;
      if (ms) rests.set(nameOf(model, key), { until: now() + Math.min(ms, LONGEST_REST_MS), error });
    },
    clear: (model: RoutedModel, key: Key) => rests.delete(nameOf(model, key)),
    /**
     * The keys in the order to try them. A refused one only goes last, since its account may have been mended. One
     * that the provider asked to leave alone comes with the time that is left.
     */
    inOrder(model: RoutedModel) {
      return [model.provider.apiKey, ...model.spareKeys]
        .map((key) => {
          const rest = rests.get(nameOf(model, key));
          const leftMs = Math.max(0, (rest?.until ?? 0) - now());
          return { key, leftMs, waitMs: rest?.error.retryable ? leftMs : 0, error: rest?.error };
        })
        .toSorted((a, b) => a.leftMs - b.leftMs);
    },
  };
}
