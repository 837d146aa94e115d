import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "@playwright/test";
import { type RunningTroupe, type StartOptions, startTroupe } from "../support/start-troupe.ts";

interface Fixtures {
  /** An empty folder. */
  scratch: string;
  /** Starts a Troupe that is stopped when the test ends. */
  start(options?: StartOptions): Promise<RunningTroupe>;
}

export const test = base.extend<Fixtures>({
  scratch: async ({ browserName: _ }, use) => {
    const folder = await mkdtemp(join(tmpdir(), "troupe-scratch-"));
    await use(folder);
    await rm(folder, { recursive: true });
  },
  // Depends on the folder, so that a Troupe is stopped before its files are removed.
  start: async ({ scratch: _ }, use) => {
    const started: RunningTroupe[] = [];
    await use(async (options) => {
      const troupe = await startTroupe(options);
      started.push(troupe);
      return troupe;
    });
    for (const troupe of started) await troupe.stop();
  },
});
