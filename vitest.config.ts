import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["{app,bots,cli,db,e2e,server}/**/*.test.{ts,tsx}"],
    maxWorkers: Math.min(availableParallelism(), 8),
    // Generous, because a test may start a database on a busy machine. No test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
