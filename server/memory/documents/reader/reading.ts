import type { Chunk } from "./block.ts";

export type Format = "pdf" | "docx" | "markdown" | "html" | "text";

/** The bytes decide what a file is. These only tell one kind of text from another. */
export interface Hints {
  name?: string;
  /** As in a `Content-Type` header, with its charset if it has one. */
  mediaType?: string | null;
  /** The rest is left out, and a note says so. */
  maxCharacters?: number;
}

export interface Reading {
  format: Format;
  /** A web page's own. */
  title?: string;
  /** All of it, with headings, tables and code marked as in Markdown. */
  text: string;
  chunks: Chunk[];
  /** What was lost or guessed on the way. */
  notes: string[];
}

export type ReaderAnswer = { reading: Reading } | { code: "invalid" | "too_large"; message: string };
