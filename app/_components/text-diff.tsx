import { diffText } from "./diff-text.ts";

const LOOKS = {
  same: ["span", undefined],
  skipped: ["span", "my-1 block text-center font-sans text-muted-foreground text-xs"],
  removed: ["del", "rounded-xs bg-danger-soft text-danger"],
  added: ["ins", "rounded-xs bg-success-soft text-success decoration-success/40"],
} as const;

/** A text with what was removed struck out and what was added marked. */
export function TextDiff({ before, after }: { before: string; after: string }) {
  return diffText(before, after).map(({ kind, text }, index) => {
    const [Tag, className] = LOOKS[kind];
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a piece is its place, and holds no state
      <Tag key={index} className={className}>
        {text}
      </Tag>
    );
  });
}
