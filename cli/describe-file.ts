import type { FileSummary } from "../server/formats/summarise.ts";

const LABELS = { changed: "Changed", unsupported: "Unsupported" };

/** A file for the terminal. Its words are a stranger's, so they may hold no control characters. */
export function describeFile(
  { name, format, contents, notes }: FileSummary,
  outcomes: string[] = [],
): string {
  const details = [
    contents.join(", "),
    ...outcomes,
    ...notes.map(({ kind, text }) => `${LABELS[kind]}: ${text}`),
  ];
  return [`${name} (${format})`, ...details.filter(Boolean).map((line) => `  ${line}`)]
    .map((line) => line.replace(/\p{Cc}/gu, " "))
    .join("\n");
}
