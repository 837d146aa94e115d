import { constants } from "node:fs";
import { type FileHandle, lstat, open, readlink, realpath } from "node:fs/promises";
import { TroupeError } from "../../errors.ts";
import { locate, notThere, type Root, withheld } from "./root.ts";
import { holdsPrivateKey } from "./secret-files.ts";

// More than any reference shows, in any script.
const MAX_BYTES = 64 * 1024;
// Without these a link could be slipped in after the check, and a FIFO would block a thread for good.
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

const notText = () => new TroupeError("invalid", "That is not a text file.");

/** The start of a text file in a workspace. */
export async function readFile(root: Root, typed: string) {
  const path = await locate(root, typed);
  const named = await lstat(path).catch(() => Promise.reject(notThere()));
  if (named.isDirectory()) throw new TroupeError("invalid", "That is a folder. Use @folder: for it.");
  if (!named.isFile()) throw notText();

  const file = await open(path, FLAGS).catch(() => Promise.reject(notThere()));
  try {
    const opened = await file.stat();
    if (opened.ino !== named.ino || opened.dev !== named.dev || (await pathOf(file, path)) !== path) {
      throw notThere();
    }
    if (opened.nlink > 1) {
      throw new TroupeError("forbidden", "That file is hard-linked, so it may belong elsewhere. Use a copy.");
    }
    const { buffer, bytesRead } = await file.read(Buffer.alloc(MAX_BYTES), 0, MAX_BYTES, 0);
    const text = decode(buffer.subarray(0, bytesRead));
    if (holdsPrivateKey(text)) throw withheld();
    return text;
  } finally {
    await file.close();
  }
}

/** Linux tells where an open file lies. Elsewhere the name is resolved once more. */
const pathOf = (file: FileHandle, name: string) =>
  readlink(`/proc/self/fd/${file.fd}`)
    .catch(() => realpath(name))
    .catch(() => null);

function decode(bytes: Buffer) {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[mark] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes, { stream: true });
  const garbled = text.split("\uFFFD").length - 1;
  if (text.includes("\0") || text.startsWith("%PDF-") || garbled > 2 + text.length / 10) throw notText();
  return text;
}
