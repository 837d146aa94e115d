import { PlatformError } from "../../server/runs/platform.ts";
import { toPlatformError, unreachable } from "./errors.ts";

const HOSTS = { cdn: "https://cdn.discordapp.com", media: "https://media.discordapp.net" };
const TIMEOUT_MS = 60_000;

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
  const done = new AbortController();
  try {
    const signals = [signal, done.signal, AbortSignal.timeout(TIMEOUT_MS)];
    return await readBody(
      await fetch(address, { redirect: "manual", signal: AbortSignal.any(signals) }),
      maxBytes,
    );
  } catch (error) {
    throw toPlatformError(error);
  } finally {
    // Frees the connection of a body that was refused unread.
    done.abort();
  }
}

async function readBody({ ok, status, headers, body }: Response, maxBytes: number): Promise<Uint8Array> {
  if (status >= 500 || status === 429) throw unreachable(`HTTP ${status}`);
  if (status >= 400) throw refused("The file was deleted, or its link has expired. Upload it again.");
  if (!ok) throw refused("The file's link leads elsewhere, so Troupe did not follow it. Upload it again.");

  const tooLarge = () =>
    refused(`The file is larger than ${maxBytes.toLocaleString("en")} bytes. Send a smaller one.`);
  if (Number(headers.get("content-length")) > maxBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
