import { rm } from "node:fs/promises";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import type { WorkerReport, WorkerSetup } from "./local-models.ts";

/** The little that is used of an optional dependency, which may be absent when types are checked. */
interface Transformers {
  env: { cacheDir: string; remoteHost: string; logLevel: number; fetch: typeof fetch };
  LogLevel: { NONE: number };
  pipeline(
    task: "feature-extraction",
    model: string,
    options: object,
  ): Promise<(text: string, options: object) => Promise<{ data: Float32Array }>>;
}

const RUNTIME: string = "@huggingface/transformers";

const port = parentPort;
if (!port) throw new Error("The embedding model runs only as a worker thread.");
const { model, folder, hubUrl }: WorkerSetup = workerData;
const report = (message: WorkerReport) => port.postMessage(message);
const closing = new AbortController();
let stage: "runtime" | "download" | "load" = "runtime";

async function load() {
  const { env, pipeline, LogLevel }: Transformers = await import(RUNTIME);
  stage = "load";
  env.cacheDir = folder;
  env.logLevel = LogLevel.NONE;
  if (hubUrl) env.remoteHost = `${hubUrl}/`;
  env.fetch = (url, init) => {
    stage = "download";
    return fetch(url, { ...init, signal: closing.signal });
  };
  let reported = 0;
  return pipeline("feature-extraction", model.id, {
    // The file is named in full, and this type adds no suffix to it.
    dtype: "fp32",
    model_file_name: model.file,
    // One core, so that a backlog leaves the others to replies.
    session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 },
    progress_callback({ status, progress }: { status: string; progress: number }) {
      if (status !== "progress_total" || stage !== "download" || progress < reported + 1) return;
      reported = progress;
      report({ type: "progress", share: progress / 100 });
    },
  });
}

const extractor = load();
let work = extractor.then(
  () => report({ type: "ready" }),
  async (error: Error) => {
    // Files that are there but do not load are damaged, and the next attempt fetches them afresh.
    if (stage === "load") await rm(join(folder, model.id), { recursive: true, force: true }).catch(() => {});
    report({ type: "failed", stage, message: error.message });
  },
);

// Ending the thread from outside while the runtime computes would abort the whole process.
port.on("message", (text: string | null) => {
  if (text === null) closing.abort();
  work = work.then(async () => {
    if (text === null) process.exit(0);
    const { data } = await (await extractor)(text, { pooling: "mean", normalize: true });
    report({ type: "vector", vector: data });
  });
});
