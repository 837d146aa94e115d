import type { NamedPerson } from "../built-context.ts";
import { anyOf } from "./any-of.ts";

/** A fenced block, closed or not, or an inline span. */
export const CODE = "(?<fence>`{3,}|~{3,})[^]*?(?:\\k<fence>|$)|(?<ticks>`{1,2})[^\\n]*?\\k<ticks>";
/** Scripts such as Japanese put no space around a name, so only these letters can continue a word. */
const WORD = "\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}_";

/** On the way out: `@Name` becomes the platform's token, except in code and addresses. */
export function linkMentions(
  text: string,
  people: readonly (NamedPerson & { token: string })[],
): { text: string; mentionedIds: string[] } {
  const byName = new Map(
    people.filter(({ name }) => name).map((person) => [person.name.toLowerCase(), person]),
  );
  if (byName.size === 0) return { text, mentionedIds: [] };

  const names = anyOf([...byName.values()].map((person) => person.name));
  const pattern = new RegExp(`${CODE}|(?<![${WORD}/])@(?:${names})(?![${WORD}]| #\\d)`, "giu");
  const mentioned = new Set<string>();
  const linked = text.replace(pattern, (match) => {
    const person = match.startsWith("@") ? byName.get(match.slice(1).toLowerCase()) : undefined;
    if (person) mentioned.add(person.id);
    return person?.token ?? match;
  });
  return { text: linked, mentionedIds: [...mentioned] };
}
