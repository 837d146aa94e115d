import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../server/config.ts";
import { TroupeError } from "../../server/errors.ts";

/**
 * Calls `use` with the encryption secret: TROUPE_SECRET, else the one in the data folder, else a new one.
 * A new one is saved first, so that nothing is ever encrypted with a secret that a crash could lose, and is
 * taken back if `use` refuses it, so that it cannot be mistaken for the right one.
 */
export async function withSecret<Result>(
  { secret, dataDir }: Pick<Config, "secret" | "dataDir">,
  use: (secret: string) => Promise<Result>,
): Promise<Result> {
  if (secret) return use(secret);

  const file = join(dataDir, "secret");
  const read = () => existsSync(file) && readFileSync(file, "utf8").trim();
  // A process that started at the same moment may have made the file, and be about to fill it.
  if (read() === "") await sleep(500);
  const saved = read();
  if (saved) return use(saved);

  const generated = randomBytes(32).toString("base64url");
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  try {
    // Only an empty file, which a crash can leave, is overwritten.
    writeFileSync(file, `${generated}\n`, { mode: 0o600, flag: saved === "" ? "w" : "wx", flush: true });
  } catch (error) {
    // Another process that shares the folder was quicker.
    if (error instanceof Error && "code" in error && error.code === "EEXIST")
      return withSecret({ dataDir }, use);
    throw error;
  }
  try {
    return await use(generated);
  } catch (error) {
    if (error instanceof TroupeError) rmSync(file, { force: true });
    throw error;
  }
}
