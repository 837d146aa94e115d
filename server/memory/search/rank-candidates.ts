import type { Candidate } from "./load-candidates.ts";
import { brevity, rarity } from "./match-words.ts";
import type { Question } from "./read-question.ts";

export function rankCandidates(
  question: Question,
  candidates: Candidate[],
  _options: { usesWords: boolean; askerId?: string | null },
) {
  const { counts, total, sentences } = question;
  return candidates
    .map(({ id, terms, length }) => {
      const rank =
        brevity(length) * terms.reduce((sum, term) => sum + rarity(counts.get(term) ?? 0, total), 0);
      const shares = sentences.map((words) => {
        const asked = words.reduce((sum, word) => sum + word.weight, 0);
        const held = words.reduce(
          (sum, word) => sum + (word.terms.some((term) => terms.includes(term)) ? word.weight : 0),
          0,
        );
        return held / (asked + 0.3);
      });
      return { id, rank, score: Math.max(0, ...shares) };
    })
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.score - a.score || b.rank - a.rank);
}
