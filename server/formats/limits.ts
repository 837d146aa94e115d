import { TroupeError } from "../errors.ts";

const MB = 1024 * 1024;

export const MAX_FILE_BYTES = 32 * MB;
export const MAX_CHAT_BYTES = 200 * MB;
export const MAX_UNPACKED_BYTES = 128 * MB;
export const MAX_UNPACKED_FILES = 2000;
export const MAX_JSON_DEPTH = 64;

export const fileTooLarge = () =>
  new TroupeError(
    "too_large",
    `That file is too large. A card, preset, lorebook or server configuration may have ${MAX_FILE_BYTES / MB} MB, and a chat log ${MAX_CHAT_BYTES / MB} MB.`,
  );

export const unpacksTooLarge = () =>
  new TroupeError(
    "too_large",
    `That file unpacks to more than ${MAX_UNPACKED_BYTES / MB} MB. Remove some of its pictures or sounds.`,
  );

/** A few bytes of a file can stand for an item that takes far more memory, so items are counted too. */
export function requireAtMost(max: number, count: number, what: string) {
  if (count > max) {
    throw new TroupeError(
      "too_large",
      `That file holds more than ${max.toLocaleString("en")} ${what}, which is the most that fit. Split it up.`,
    );
  }
}
