import { storable } from "../../text.ts";

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

/** At most about `max` characters of a long text: the stretch that holds most of the query's words. */
export function passage(text: string, query: string, max: number) {
  if (text.length <= max) return text;
  const words = new Set(
    [...WORDS.segment(query.slice(0, 1000).toLowerCase())].flatMap((part) =>
      part.isWordLike ? part.segment : [],
    ),
  );
  let best = { start: 0, weight: 0 };
  for (let start = 0; start < text.length; start += Math.ceil(max / 2)) {
    const stretch = text.slice(start, start + max).toLowerCase();
    // Longer words are rarer, and say more.
    const weight = [...words].reduce((sum, word) => sum + (stretch.includes(word) ? word.length ** 2 : 0), 0);
    if (weight > best.weight) best = { start, weight };
  }
  const end = best.start + max;
  return storable(
    `${best.start > 0 ? "…" : ""}${text.slice(best.start, end)}${end < text.length ? "…" : ""}`,
  );
}
