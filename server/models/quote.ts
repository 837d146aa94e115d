import type { ProviderAccess } from "./model-target.ts";

const MAX_LENGTH = 300;

/** A provider's own words as one short line. Providers echo keys, whole or with the middle starred out. */
export function quote(text: string, { apiKey }: ProviderAccess): string {
  const key = apiKey?.trim() ?? "";
  const spellings = key ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)] : [];
  const words = spellings
    .reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text.replaceAll("\0", ""))
    .trim()
    .split(/[\s\p{Cc}]+/u, MAX_LENGTH);
  const line = words.map((word) => (word.includes("***") ? "[key]" : word)).join(" ");
  return (line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH)}…` : line).toWellFormed();
}
