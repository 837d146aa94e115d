/** The structure that every format is reduced to. */
export type Block = { page?: number } & (
  | { kind: "heading"; text: string; level: number }
  | { kind: "paragraph"; text: string }
  /** Rows or code. `open` and `close` are repeated around each piece of one that has to be cut. */
  | { kind: "lines"; text: string; open: string; close?: string }
);

export interface Chunk {
  text: string;
  /** Its headings or its page, in words. */
  section: string | null;
}

export function textOf(block: Block) {
  if (block.kind === "heading") return `${"#".repeat(block.level)} ${block.text}`;
  if (block.kind === "paragraph") return block.text;
  return [block.open, block.text, block.close].filter(Boolean).join("\n");
}
