import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { syncName } from "../sync-to-disk.ts";

/**
 * A restore moves the old database away and then the new one in. One that was killed between the two is finished
 * here, and one that was killed earlier is cleared away. The caller holds the folder.
 */
export async function finishSwap(dataDir: string) {
  const folder = join(dataDir, "database");
  const restored = `${folder}.restored`;
  if (existsSync(restored) && !existsSync(folder)) {
    await rename(restored, folder);
    await syncName(folder);
  }
  for (const left of [restored, `${restored}.partial`]) await rm(left, { recursive: true, force: true });
}
