import { enableCompileCache } from "node:module";
import { setFlagsFromString } from "node:v8";
import { resolveDrizzleOnce } from "./resolve-drizzle-once.ts";

// V8 can abort the process while it frees the WebAssembly code of an embedded database that has been stopped.
setFlagsFromString("--no-wasm-code-gc");

// Before anything else is loaded, since they only help the modules that come after them.
enableCompileCache();
resolveDrizzleOnce();

const { runProgram } = await import("./program.ts");
const status = await runProgram(process.argv);

// Next keeps timers of its own, so the process would not end by itself. Pipes are drained first.
process.stdout.write("", () => process.stderr.write("", () => process.exit(status)));
