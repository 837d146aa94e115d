import { createHash } from "node:crypto";

/** The same for the same text. Stored ids rest on this, so it must never change. */
export function derivedUuid(text: string) {
  const hex = createHash("sha256").update(text).digest("hex");
  // Version 8 is the UUID for ids of one's own making.
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}
