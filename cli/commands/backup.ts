import { backUpTo } from "../backups/back-up.ts";
import { keyFile } from "../environment/key-files.ts";
import { loadConfig } from "../environment/load-config.ts";
import { type OutputOptions, print } from "../output.ts";

export async function backup(given: string | undefined, options: OutputOptions & { force?: boolean }) {
  const config = loadConfig();
  const { file, header, rows, bytes } = await backUpTo(config, given, options);
  print(
    options,
    { file, bytes, rows, madeAt: header.madeAt, migration: header.migration.name },
    [
      `Wrote ${file} (${rows.toLocaleString("en")} rows, ${Math.ceil(bytes / 1000).toLocaleString("en")} kB).`,
      `It does not hold the encryption key. Keep a copy of ${config.secret ? "TROUPE_SECRET" : keyFile(config.dataDir)} apart from it.`,
    ].join("\n"),
  );
}
