import { parentPort, workerData } from "node:worker_threads";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";

export interface ScriptJob {
  code: string;
  memoryMb: number;
  maxOutput: number;
}

export type ScriptEvent =
  { type: "started" | "ended" | "flooded" | "starved" } | { type: "line"; text: string };

const PAGES_A_MB = 16;
/** QuickJS's JS_EVAL_FLAG_ASYNC: a script may await at its top level, and yields a promise of `{ value }`. */
const TOP_LEVEL_AWAIT = 1 << 7;

// Runs inside the sandbox. `print` is the only way out, and it takes nothing but text.
const PRELUDE = `(print) => {
  const plain = (_, value) =>
    typeof value === "bigint" ? String(value) : value instanceof Map || value instanceof Set ? [...value] : value;
  const show = (value) => {
    if (typeof value !== "object" || value instanceof Error || value instanceof RegExp) return String(value);
    try { return JSON.stringify(value, plain); } catch { return String(value); }
  };
  const log = (...values) => print(values.map(show).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log, table: log };
  return async (running) => {
    try {
      const value = await (await running).value;
      if (value !== undefined) log(value);
    } catch (error) {
      log("Uncaught", error);
    }
  };
}`;

const { code, memoryMb, maxOutput }: ScriptJob = workerData;
const tell = (event: ScriptEvent) => parentPort?.postMessage(event);

let room = maxOutput;
function print(text: string) {
  tell({ type: "line", text: text.slice(0, room) });
  room -= text.length + 1;
  if (room >= 0) return;
  tell({ type: "flooded" });
  // Ends this thread alone. An exception could be caught by the script.
  process.exit();
}

// QuickJS's own memory limit misses some allocations, so the memory itself cannot grow past ours.
const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_A_MB, maximum: memoryMb * PAGES_A_MB });
const grow = wasmMemory.grow.bind(wasmMemory);
let starved = false;
wasmMemory.grow = (pages) => {
  // A refusal is followed by smaller requests, so only the last one counts.
  starved = true;
  const before = grow(pages);
  starved = false;
  return before;
};

const { default: variant } = await import("@jitl/quickjs-wasmfile-release-sync");
const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
// Nothing is disposed of: the thread ends with the script.
const vm = quickjs.newContext();
vm.runtime.setMaxStackSize(512 * 1024);
vm.runtime.setInterruptHandler(() => starved);

function evaluate() {
  const result = vm.evalCode(code, "script.js", TOP_LEVEL_AWAIT);
  const returnsEarly = result.error && /^return not in a function/.test(vm.dump(result.error)?.message);
  return returnsEarly ? vm.evalCode(`(async () => {${code}\n})()`, "script.js", TOP_LEVEL_AWAIT) : result;
}

tell({ type: "started" });
try {
  const printer = vm.newFunction("print", (text) => print(vm.getString(text)));
  const report = vm.callFunction(vm.evalCode(PRELUDE).unwrap(), vm.undefined, printer).unwrap();
  const reported = vm.callFunction(report, vm.undefined, evaluate().unwrap()).unwrap();
  vm.runtime.executePendingJobs();
  if (!starved && vm.getPromiseState(reported).type === "pending") {
    print("The script waits for something that never happens. There are no timers and no network here.");
  }
} catch (error) {
  if (!starved)
    print(error instanceof Error ? `Uncaught ${error.name}: ${error.message}` : "The script failed.");
}
tell({ type: starved ? "starved" : "ended" });
