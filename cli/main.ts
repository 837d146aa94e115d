import { enableCompileCache } from "node:module";

// Enabled before anything else is loaded, since it only helps the modules that come after it.
enableCompileCache();

const { runProgram } = await import("./program.ts");
const status = await runProgram(process.argv);

// Next keeps timers of its own, so the process would not end by itself. Pipes are drained first.
process.stdout.write("", () => process.stderr.write("", () => process.exit(status)));
