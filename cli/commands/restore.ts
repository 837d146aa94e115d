import { readFile } from "node:fs/promises";
import { TroupeError } from "../../server/errors.ts";
import { encodingOf } from "../../server/formats/bytes/decode-text.ts";
import { type RestoreOptions, restoreFrom } from "../backups/restore-from.ts";
import { loadConfig } from "../environment/load-config.ts";
import { forTerminal, type OutputOptions, print } from "../output.ts";

type Options = OutputOptions & RestoreOptions & { secretFile?: string };

export async function restore(file: string, options: Options): Promise<void> {
  const oldSecret = options.secretFile === undefined ? undefined : await readSecret(options.secretFile);
  const result = await restoreFrom(loadConfig(), file, { ...options, oldSecret });
  const { madeAt, rows, migration, kept, leftOut, ended, secrets } = result;
  const lines = [
    `Restored ${rows.toLocaleString("en")} rows, as they were at ${madeAt}.`,
    options.migrate === false &&
      `The database is left at migration ${migration}. Start the version that made the backup: a later one would migrate it again.`,
    kept && `What was there before is kept in ${kept}.`,
    leftOut.length > 0 && `Left out, since they are not Troupe's: ${forTerminal(leftOut.join(", "))}.`,
    ended &&
      ended.replies + ended.messages + ended.schedules > 0 &&
      `Not sent, since they may have been said after the backup was made: unfinished replies (${ended.replies}), waiting messages (${ended.messages}), and reminders and prompts that fell due (${ended.schedules}).`,
    secrets?.removed.length && `Enter these again in the dashboard: ${secrets.removed.join(", ")}.`,
    secrets && "It now uses this installation's encryption key, so everybody has to sign in again.",
  ];
  print(options, result, lines.filter(Boolean).join("\n"));
}

async function readSecret(file: string) {
  const bytes = await readFile(file).catch((cause: NodeJS.ErrnoException) => {
    throw new TroupeError("invalid", `${file}: The key file cannot be read (${cause.code}).`, { cause });
  });
  return new TextDecoder(encodingOf(bytes)).decode(bytes).trim();
}
