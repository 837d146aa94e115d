import { fork } from "node:child_process";
import { extname, join } from "node:path";
import { excerpt } from "../../text.ts";
import { ModelError } from "../model-error.ts";
import type { Job, Order, Outcome, Report } from "./engine-messages.ts";

// A clone runs the .ts file, and a build the .js file.
const PROCESS_FILE = join(import.meta.dirname, `engine-process${extname(import.meta.filename)}`);

function explain({ stage, message }: Report & { type: "failed" }) {
  const said = `(${excerpt(message, 160)})`;
  return {
    runtime: `The optional package @huggingface/transformers is missing or does not run on this computer ${said}. Install Troupe again with its optional dependencies, or connect a provider.`,
    load: `The trial model could not be loaded ${said}. Check that 1.5 GB of memory is free, then try again, which downloads it afresh.`,
    write: `The trial model failed ${said}. Check that there is free memory, then try again.`,
  }[stage];
}

export type Engine = ReturnType<typeof startEngine>;

/**
 * Runs the model in a process of its own, for one job at a time. Unlike a thread, a process gives all of its
 * memory back, can be ended at any moment, and does not take Troupe with it when memory runs out.
 */
export function startEngine(folder: string) {
  const child = fork(PROCESS_FILE, [folder], { execArgv: [], env: {} as NodeJS.ProcessEnv, stdio: "ignore" });
  const order = (message: Order) => child.send(message, () => {});
  const ready = Promise.withResolvers<void>();
  const ended = new Promise((resolve) => child.once("close", resolve));
  let job: (PromiseWithResolvers<Outcome> & { onText: (text: string) => void }) | undefined;
  const state: { failure?: ModelError; damaged: boolean; memory?: number } = { damaged: false };

  function fail(message: string) {
    state.failure ??= new ModelError("unknown", message);
    ready.reject(state.failure);
    job?.reject(state.failure);
    child.kill("SIGKILL");
  }

  child.on("message", (report: Report) => {
    if (report.type === "ready") ready.resolve();
    if (report.type === "text") job?.onText(report.text);
    if (report.type === "done") {
      state.memory = report.outcome.memory;
      job?.resolve(report.outcome);
    }
    if (report.type === "too_long") {
      const remedy =
        "The prompt is too long for the trial model. Lower its context window on the Models page.";
      job?.reject(new ModelError("context_too_long", remedy));
    }
    if (report.type === "failed") {
      state.damaged = report.stage === "load";
      fail(explain(report));
    }
  });
  const stopped = () => fail("The trial model stopped. Check that 1.5 GB of memory is free, then try again.");
  child.on("error", stopped).on("exit", stopped);

  return {
    state,
    ready: ready.promise,
    /** Once aborted, it resolves after the next token. */
    async write(wanted: Job, onText: (text: string) => void, signal: AbortSignal) {
      if (state.failure) throw state.failure;
      signal.throwIfAborted();
      const stop = () => order({ type: "stop" });
      job = { onText, ...Promise.withResolvers<Outcome>() };
      signal.addEventListener("abort", stop);
      order({ type: "write", job: wanted });
      return job.promise.finally(() => signal.removeEventListener("abort", stop));
    },
    async close() {
      fail("The trial model was closed. Try again.");
      await ended;
    },
  };
}
