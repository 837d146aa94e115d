import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["{app,bots,cli,db,e2e,server}/**/*.test.{ts,tsx}"],
    // Loading the server takes seconds, so the files of one worker share their modules.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // A test's database does not live long enough to repay the optimising of its WebAssembly. For the last
    // flag, see cli/main.ts.
    execArgv: ["--no-wasm-tier-up", "--no-wasm-dynamic-tiering", "--no-wasm-code-gc"],
    maxWorkers: Math.min(availableParallelism(), 8),
    // Generous, because a test may start a database on a busy machine. No test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
