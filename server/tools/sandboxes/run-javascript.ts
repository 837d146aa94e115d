import { extname, join } from "node:path";
import { Worker } from "node:worker_threads";
import type { ScriptEvent, ScriptJob } from "./javascript-worker.ts";
import { createSlots } from "./slots.ts";

// A clone runs the .ts file, and a build the .js file.
const WORKER_FILE = join(import.meta.dirname, `javascript-worker${extname(import.meta.filename)}`);

export const SCRIPT_LIMITS = { seconds: 3, memoryMb: 64, maxOutput: 8000 };

export interface ScriptOutcome {
  output: string;
  stoppedBy?: "time" | "memory" | "output";
}

const inSlot = createSlots(2, 12);

/** Tier A. Each script gets a thread and an engine of its own, so it finds nothing of another's and can be cut off. */
export function runJavascript(code: string, signal: AbortSignal, limits = SCRIPT_LIMITS) {
  return inSlot(signal, async () => {
    const workerData: ScriptJob = { code, ...limits };
    const worker = new Worker(WORKER_FILE, {
      workerData,
      execArgv: [],
      env: {},
      resourceLimits: { stackSizeMb: 8 },
    });
    const { promise, resolve, reject } = Promise.withResolvers<ScriptOutcome>();
    const lines: string[] = [];
    const end = (stoppedBy?: ScriptOutcome["stoppedBy"]) => resolve({ output: lines.join("\n"), stoppedBy });
    const abort = () => reject(signal.reason);
    let timer: NodeJS.Timeout | undefined;

    signal.addEventListener("abort", abort);
    worker.on("error", reject);
    worker.on("exit", () => reject(new Error("The JavaScript sandbox ended without an answer.")));
    worker.on("message", (event: ScriptEvent) => {
      if (event.type === "line") lines.push(event.text);
      else if (event.type === "started") timer = setTimeout(() => end("time"), limits.seconds * 1000);
      else end(event.type === "flooded" ? "output" : event.type === "starved" ? "memory" : undefined);
    });
    try {
      return await promise;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      void worker.terminate();
    }
  });
}
