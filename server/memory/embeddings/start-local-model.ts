import { extname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { TroupeError } from "../../errors.ts";
import { excerpt } from "../../text.ts";
import type { WorkerReport, WorkerSetup } from "./local-models.ts";

// A clone runs the .ts file, and a build the .js file.
const WORKER_FILE = join(import.meta.dirname, `model-worker${extname(import.meta.filename)}`);

interface Job extends PromiseWithResolvers<Float32Array> {
  text: string;
  signal: AbortSignal;
}

function explain({ stage, message }: WorkerReport & { type: "failed" }, { hubUrl, folder }: WorkerSetup) {
  const said = `(${excerpt(message, 160)})`;
  const host = hubUrl ? new URL(hubUrl).host : "huggingface.co";
  return {
    runtime: `The optional package @huggingface/transformers is missing or does not run on this computer ${said}. Install Troupe again with its optional dependencies, or choose a provider's model.`,
    download: `The model could not be downloaded from ${host} ${said}. Check that this computer can reach it and write to ${folder}, or choose a provider's model.`,
    load: `The downloaded model could not be loaded ${said}. Troupe will download it again. Check that there is free memory and disk space.`,
  }[stage];
}

/** Runs a model in a worker thread, one text at a time, so that a query waits for one text of a backlog at most. */
export function startLocalModel(setup: WorkerSetup) {
  const worker = new Worker(WORKER_FILE, { workerData: setup, execArgv: [], env: {} });
  const waiting: Job[] = [];
  let current: Job | undefined;
  const state: { ready: boolean; downloaded?: number; failure?: TroupeError } = { ready: false };

  function next() {
    while (state.ready && !current && waiting.length > 0) {
      current = waiting.shift();
      if (current?.signal.aborted) current = undefined;
      else worker.postMessage(current?.text);
    }
  }

  function fail(message: string) {
    state.ready = false;
    state.failure ??= new TroupeError("unavailable", message);
    for (const job of [current, ...waiting.splice(0)]) job?.reject(state.failure);
    worker.postMessage(null);
  }

  worker.on("message", (report: WorkerReport) => {
    if (report.type === "progress") state.downloaded = report.share;
    if (report.type === "ready") state.ready = !state.failure;
    if (report.type === "failed") fail(explain(report, setup));
    if (report.type === "vector") {
      current?.resolve(report.vector);
      current = undefined;
    }
    next();
  });
  worker.on("error", (error: Error) =>
    fail(`The embedding model stopped (${excerpt(error.message, 160)}). Check that there is free memory.`),
  );
  const ended = new Promise((resolve) => worker.once("exit", resolve));

  return {
    id: setup.model.id,
    state,
    async embed(text: string, signal: AbortSignal, urgent: boolean) {
      if (state.failure) throw state.failure;
      signal.throwIfAborted();
      const job = { text, signal, ...Promise.withResolvers<Float32Array>() };
      const giveUp = () => job.reject(signal.reason);
      signal.addEventListener("abort", giveUp);
      if (urgent) waiting.unshift(job);
      else waiting.push(job);
      next();
      return Array.from(await job.promise.finally(() => signal.removeEventListener("abort", giveUp)));
    },
    async close() {
      fail("The embedding model was closed. Try again.");
      await ended;
    },
  };
}
