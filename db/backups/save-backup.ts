import { randomBytes } from "node:crypto";
import { open, rename, rm, stat, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { DatabaseError } from "../database-error.ts";
import { isDiskFull } from "../is-disk-full.ts";
import { syncName } from "../sync-to-disk.ts";
import { checkBackup } from "./read-backup.ts";

const LOOK_EVERY_BYTES = 4 * 1024 * 1024;

interface Options {
  /** Gives up rather than leave less than this free, for a database on the same disk. */
  spareBytes?: number;
}

/** Writes a backup under another name and reads it back, so that a file with this name is always a whole one. */
export async function saveBackup(
  file: string,
  bytes: () => AsyncIterable<Uint8Array>,
  options: Options = {},
) {
  const draft = `${file}.${randomBytes(4).toString("hex")}.partial`;
  try {
    await writeDraft(draft, bytes, options);
    const contents = await checkBackup(draft);
    await rename(draft, file);
    await syncName(file);
    return { ...contents, bytes: (await stat(file)).size };
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    if (!isDiskFull(cause)) throw cause;
    throw new DatabaseError(
      "disk_full",
      `The disk is too full for a backup in ${dirname(file)}. Free some space, or back up to another disk.`,
      { cause },
    );
  }
}

async function writeDraft(draft: string, bytes: () => AsyncIterable<Uint8Array>, { spareBytes }: Options) {
  await using out = await open(draft, "wx", 0o600);
  let unlooked = Infinity;
  for await (const chunk of bytes()) {
    if (spareBytes && unlooked > LOOK_EVERY_BYTES) {
      const { bavail, bsize } = await statfs(draft);
      if (bavail * bsize < spareBytes)
        throw new DatabaseError("disk_full", "Too little space would be left.");
      unlooked = 0;
    }
    await out.appendFile(chunk);
    unlooked += chunk.length;
  }
  await out.sync();
}
