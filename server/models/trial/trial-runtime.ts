import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Config } from "../../config.ts";
import { downloadModel, isDownloaded } from "./download-model.ts";
import type { Job } from "./engine-messages.ts";
import { type Engine, startEngine } from "./start-engine.ts";
import { TRIAL } from "./trial-model.ts";

const IDLE_MS = 5 * 60_000;

export type TrialRuntime = ReturnType<typeof createTrialRuntime>;

/** What one process holds of the trial model. Nothing is fetched or started until it is asked for. */
export function createTrialRuntime(
  { dataDir, modelHubUrl }: Pick<Config, "dataDir" | "modelHubUrl">,
  idleMs = IDLE_MS,
) {
  const folder = join(dataDir, "models", TRIAL.repository);
  const removeFiles = () => rm(folder, { recursive: true, force: true });
  let life = new AbortController();
  let line: Promise<unknown> = Promise.resolve();
  let engine: Engine | undefined;
  let idle: NodeJS.Timeout | undefined;
  let downloading: { bytes: number } | undefined;

  /** Also fetches the files again if they are gone, as after a move to another machine. */
  async function load(signal: AbortSignal) {
    if (engine && !engine.state.failure) return engine;
    if (!isDownloaded(folder)) {
      const progress = { bytes: 0 };
      downloading = progress;
      const onBytes = (bytes: number) => Object.assign(progress, { bytes });
      await downloadModel({ folder, hubUrl: modelHubUrl, signal, onBytes }).finally(() => {
        downloading = undefined;
      });
    }
    signal.throwIfAborted();
    const started = startEngine(folder);
    engine = started;
    await started.ready.catch(async (error) => {
      if (started.state.damaged) await removeFiles();
      throw error;
    });
    return started;
  }

  /** One at a time, in the order asked. */
  function inTurn<Result>(work: (signal: AbortSignal) => Promise<Result>) {
    const { signal } = life;
    const result = line.then(async () => {
      signal.throwIfAborted();
      clearTimeout(idle);
      try {
        return await work(signal);
      } finally {
        idle = setTimeout(() => engine?.close(), idleMs).unref();
      }
    });
    line = result.catch(() => {});
    return result;
  }

  /** Ends all that is under way or waiting. It can be used again afterwards. */
  async function release() {
    life.abort();
    life = new AbortController();
    await Promise.all([engine?.close(), line]);
    clearTimeout(idle);
  }

  return {
    /** The owner's request to add it, while that is under way or after it has failed. */
    installing: undefined as { problem?: string } | undefined,
    state: () => ({
      downloaded: isDownloaded(folder),
      /** Null unless a download is under way. */
      receivedBytes: downloading?.bytes ?? null,
      loaded: Boolean(engine && !engine.state.failure),
      memory: engine?.state.memory,
    }),
    /** `then` runs once the model is known to load, and `release` waits for it. */
    prepare: (then: () => Promise<unknown>) => inTurn((signal) => load(signal).then(then)),
    write: (job: Job, onText: (text: string) => void, signal: AbortSignal) =>
      inTurn(async (alive) => {
        signal.throwIfAborted();
        return (await load(alive)).write(job, onText, signal);
      }),
    release,
    async discard() {
      const released = release();
      await Promise.all([released, inTurn(removeFiles)]);
    },
  };
}
