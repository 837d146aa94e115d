import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { NewMemory } from "../../server/memory/memory.ts";

export interface Turn {
  id: string;
  author: string;
  text: string;
  at: string;
}

export interface Talk {
  name: string;
  turns: Turn[];
  questions: { question: string; evidence: string[] }[];
}

export const LOCOMO = resolve(
  process.env.LOCOMO_DIR ?? join(import.meta.dirname, "../../../shared/samples/locomo"),
);

/** LoCoMo (Maharana et al., 2024): a `NAME.jsonl` of turns for each key of `questions.json`. Null if it is not there. */
export function readLocomo(): Talk[] | null {
  if (!existsSync(join(LOCOMO, "questions.json"))) return null;
  const read = (file: string) => readFileSync(join(LOCOMO, file), "utf8");
  const questions: Record<string, Talk["questions"]> = JSON.parse(read("questions.json"));
  return Object.entries(questions).map(([name, asked]) => ({
    name,
    questions: asked,
    turns: read(`${name}.jsonl`)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  }));
}

export const journalEntry = (spaceId: string, { id, author, text, at }: Turn): NewMemory => ({
  spaceId,
  kind: "journal",
  importedId: id,
  authorName: author,
  text,
  saidAt: new Date(at),
});
