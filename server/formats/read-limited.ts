import { encodingOf } from "./bytes/decode-text.ts";
import { fileTooLarge, MAX_CHAT_BYTES, MAX_FILE_BYTES } from "./limits.ts";

const HEAD_BYTES = 4096;
const CHAT_START = /^\s*\{[^\r\n]*"(chat_metadata|user_name|character_name|is_user|mes)"\s*:/;

export const startsLikeChat = (text: string) => CHAT_START.test(text.slice(0, HEAD_BYTES));

/** The size that a file may have, judging by its start. */
export function sizeLimit(bytes: Uint8Array) {
  const head = new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, HEAD_BYTES));
  return startsLikeChat(head) ? MAX_CHAT_BYTES : MAX_FILE_BYTES;
}

/** Gathers a file, and refuses it as soon as its start and its announced or actual size show that it is too large. */
export async function readLimited(stream: AsyncIterable<Uint8Array> | Uint8Array[], announced: number) {
  if (announced > MAX_CHAT_BYTES) throw fileTooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  let limit: number | undefined;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= HEAD_BYTES) limit ??= sizeLimit(Buffer.concat(chunks, HEAD_BYTES));
    if (limit && Math.max(size, announced) > limit) throw fileTooLarge();
  }
  return Buffer.concat(chunks);
}
