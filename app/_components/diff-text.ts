import { diffLines, diffWordsWithSpace } from "diff";

interface Piece {
  kind: "same" | "skipped" | "removed" | "added";
  text: string;
}

const CONTEXT = 160;
// Comparing takes time in proportion to the edits, and a rewrite is easier to read in whole lines anyway.
const LIMIT = { maxEditLength: 400 };

/** The words that were removed and added, with long unchanged stretches left out. */
export function diffText(before: string, after: string): Piece[] {
  const changes = diffWordsWithSpace(before, after, LIMIT) ?? diffLines(before, after, LIMIT);
  if (!changes) {
    return [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ];
  }
  return changes.flatMap(({ added, removed, value }): Piece[] => {
    if (added || removed) return [{ kind: added ? "added" : "removed", text: value }];
    const characters = Array.from(value);
    if (characters.length < CONTEXT * 4) return [{ kind: "same", text: value }];
    const skipped = (characters.length - CONTEXT * 2).toLocaleString("en");
    return [
      { kind: "same", text: characters.slice(0, CONTEXT).join("") },
      { kind: "skipped", text: `${skipped} unchanged characters` },
      { kind: "same", text: characters.slice(-CONTEXT).join("") },
    ];
  });
}
