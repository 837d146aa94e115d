import { type SQL, sql } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import type { NewMemory } from "../memory.ts";
import { dateTerms } from "./date-terms.ts";
import { speakerTerm, splitWords, termsOf } from "./split-words.ts";

/** Raise it when a memory's terms would come out differently. All are then indexed again. */
export const RECIPE = 1;

/** The columns by which text search finds a memory. */
export function indexTerms({
  authorName,
  authorId,
  aboutId,
  kind,
  text,
  section,
  saidAt,
}: Pick<NewMemory, "authorName" | "authorId" | "aboutId" | "kind" | "text" | "section" | "saidAt">) {
  const words = splitWords(section ? `${section}\n${text}` : text);
  const dates = kind === "document" ? [] : dateTerms(saidAt ?? new Date());
  // Any other fact outlasts its writer's erasure, and so must not hold their name.
  const isOwnWords = kind === "journal" || (aboutId && aboutId === authorId);
  const speaker = isOwnWords ? splitWords(authorName ?? "").map(speakerTerm) : [];
  return {
    terms: termsOf(words, [...dates, ...speaker]),
    termCount: new Set(words.map((word) => word.text)).size,
  };
}

/** True of a memory that has every one of these words, in any form. If all are stop words, it must hold the text itself. */
export function holdsAllWords(text: string): SQL {
  const terms = termsOf(splitWords(text));
  return sql`(${memories.terms} @@ replace(${terms}::text, ' ', '&')::tsquery
    or (length(${terms}) = 0 and strpos(lower(${memories.text}), lower(${text.trim()}::text)) > 0))`;
}
