import type { Message } from "grammy/types";
import { fetchFile } from "../../server/platforms/fetch-file.ts";
import type { IncomingAttachment } from "../../server/runs/inbox.ts";
import { PlatformError } from "../../server/runs/platform.ts";
import type { TelegramApi } from "./api.ts";
import { toPlatformError, unreachable } from "./errors.ts";

const SCHEME = "telegram-file:";

interface File {
  file_id: string;
  file_unique_id: string;
  file_size?: number;
  file_name?: string;
  mime_type?: string;
  width?: number;
  height?: number;
}

/** A file's real address holds the token and lasts an hour, so only its ids are stored. */
function attachment(
  file: File | undefined,
  name: string,
  mediaType: string | null,
): IncomingAttachment | undefined {
  if (!file) return undefined;
  const { width, height } = file;
  return {
    name: file.file_name ?? name,
    mediaType: file.mime_type ?? mediaType,
    bytes: file.file_size ?? 0,
    url: `${SCHEME}${file.file_unique_id}?${file.file_id}`,
    ...(width && height && { width, height }),
  };
}

/** A message holds one at most. A photo comes in several sizes, and an animation as a document too. */
export function attachmentOf(message: Message) {
  const largest = message.photo?.toSorted((a, b) => a.width - b.width).at(-1);
  return (
    attachment(largest, "photo.jpg", "image/jpeg") ??
    attachment(message.animation, "animation.mp4", "video/mp4") ??
    attachment(message.document, "file", null) ??
    attachment(message.video ?? message.video_note, "video.mp4", "video/mp4") ??
    attachment(message.voice, "voice-message.ogg", "audio/ogg") ??
    attachment(message.audio, "audio.mp3", "audio/mpeg")
  );
}

export async function downloadFile(api: TelegramApi, url: string, maxBytes: number, signal: AbortSignal) {
  const fileId = url.startsWith(SCHEME) && url.split("?")[1];
  const path = fileId && (await api.call("getFile", { file_id: fileId }, signal)).file_path;
  if (!path) {
    const why = "The file is not stored on Telegram, so Troupe did not fetch it. Upload it to the chat.";
    throw new PlatformError(why, { retryable: false });
  }
  return fetchFile(api.fileAddress(path), maxBytes, { unreachable, toPlatformError }, signal);
}
