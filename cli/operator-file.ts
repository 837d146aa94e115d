import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const operatorAccess = z.object({ url: z.string(), key: z.string() });

/** How a command reaches the Troupe that holds the embedded database. The key dies with that process. */
export type OperatorAccess = z.infer<typeof operatorAccess>;

const fileIn = (dataDir: string) => join(dataDir, "running.json");

export function writeOperatorFile(dataDir: string, access: OperatorAccess): void {
  writeFileSync(fileIn(dataDir), JSON.stringify(access), { mode: 0o600, flag: "wx" });
}

/** Undefined while the holder is starting or stopping, or is itself a command. */
export function readOperatorFile(dataDir: string): OperatorAccess | undefined {
  try {
    return operatorAccess.parse(JSON.parse(readFileSync(fileIn(dataDir), "utf8")));
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code !== "ENOENT") throw error;
    return undefined;
  }
}

export function removeOperatorFile(dataDir: string): void {
  rmSync(fileIn(dataDir), { force: true });
}
