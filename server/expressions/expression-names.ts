import { quoted } from "../context/text/as-data.ts";

/** What two names share if they are the same to a model, which sees them as the prompt quotes them. */
export const nameKey = (name: string) => quoted(name).slice(1, -1).normalize("NFKC").toLowerCase();

/** A platform allows namesakes. Of those, the first keeps the name and the others get a number. */
export function withUniqueNames<Named extends { name: string }>(all: readonly Named[], separator: string) {
  const given = new Set(all.map(({ name }) => nameKey(name)));
  const used = new Set<string>();
  return all.map((item) => {
    let callName = item.name;
    if (used.has(nameKey(callName))) {
      for (let number = 2; given.has(nameKey(callName)); number++) callName = item.name + separator + number;
    }
    given.add(nameKey(callName));
    used.add(nameKey(callName));
    return { ...item, callName };
  });
}

/** Ranks by the share of letter pairs in common, which forgives typos, parts of a name and swapped words. */
export function nearestNames(wanted: string, names: readonly string[], count: number) {
  const target = letterPairs(wanted);
  return names
    .map((name) => {
      const pairs = letterPairs(name);
      const shared = [...pairs].filter((pair) => target.has(pair)).length;
      return { name, likeness: shared / (pairs.size + target.size) };
    })
    .toSorted((a, b) => b.likeness - a.likeness)
    .slice(0, count)
    .map(({ name }) => name);
}

function letterPairs(name: string) {
  const letters = [...` ${nameKey(name).replace(/[_-]/g, " ")}`];
  return new Set(letters.map((letter, index) => letter + (letters[index + 1] ?? " ")));
}
