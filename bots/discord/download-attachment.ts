import { fetchFile } from "../../server/platforms/fetch-file.ts";
import { PlatformError } from "../../server/runs/platform.ts";
import { toPlatformError, unreachable } from "./errors.ts";

const HOSTS = { cdn: "https://cdn.discordapp.com", media: "https://media.discordapp.net" };

const refused = (message: string) => new PlatformError(message, { retryable: false });

/** Where stickers and emojis are fetched from. Whatever stands in for Discord's API stands in for these too. */
export function imageOrigins(apiUrl: string | undefined): typeof HOSTS {
  const origin = URL.parse(apiUrl ?? "")?.origin;
  return origin ? { cdn: origin, media: origin } : HOSTS;
}

export async function downloadAttachment(
  { url, maxBytes, apiUrl }: { url: string; maxBytes: number; apiUrl: string | undefined },
  signal: AbortSignal,
): Promise<Uint8Array> {
  const origins = [...Object.values(HOSTS), imageOrigins(apiUrl).cdn];
  const address = URL.parse(url);
  if (!address || !origins.includes(address.origin)) {
    throw refused("The file is not stored on Discord, so Troupe did not fetch it. Upload it to the chat.");
  }
  return fetchFile(address, maxBytes, { unreachable, toPlatformError }, signal);
}
