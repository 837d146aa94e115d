import { text } from "node:stream/consumers";
import { rotateKey } from "../backups/rotate-key.ts";
import { keyFile, nextKeyFile } from "../environment/key-files.ts";
import { loadConfig } from "../environment/load-config.ts";
import { type OutputOptions, print } from "../output.ts";

interface Options extends OutputOptions {
  secretStdin?: boolean;
  forgetSecrets?: boolean;
}

export async function rotateSecret(options: Options): Promise<void> {
  const config = loadConfig();
  if (options.secretStdin && process.stdin.isTTY) console.error("Type the new key, then Enter and Ctrl-D.");
  const newSecret = options.secretStdin ? (await text(process.stdin)).trim() : undefined;
  const result = await rotateKey(config, { ...options, newSecret });
  const { resealed, removed, oldKeyFile, secret } = result;
  const lines = [
    `The encryption key is changed, and everybody has to sign in again. Secrets encrypted anew: ${resealed}.`,
    removed.length > 0 && `Enter these again in the dashboard: ${removed.join(", ")}.`,
    config.secret
      ? `Set TROUPE_SECRET to the new key wherever Troupe runs${secret ? `: ${secret}` : "."}`
      : `The new key is in ${keyFile(config.dataDir)}. Keep a copy of it elsewhere.`,
    secret && `Until Troupe starts with it, it is also in ${nextKeyFile(config.dataDir)}.`,
    `Earlier backups still need the old key${oldKeyFile ? `, which is now in ${oldKeyFile}` : ""}. Make a new one with "troupe backup".`,
  ];
  print(options, result, lines.filter(Boolean).join("\n"));
}
