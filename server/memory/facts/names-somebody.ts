import { and, eq, ne, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memberships, people } from "../../../db/schema/index.ts";

const IN_WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]/u;

/** As a whole word. A name in the wrong case counts only if it has capitals in the text, as "will" is no Will. */
export function holdsName(text: string, name: string) {
  const [lower, wanted] = [text.toLowerCase(), name.trim().toLowerCase()];
  if (wanted.length < 2) return false;
  for (let at = lower.indexOf(wanted); at >= 0; at = lower.indexOf(wanted, at + 1)) {
    const written = text.slice(at, at + wanted.length);
    const alone = !IN_WORD.test(text.charAt(at - 1)) && !IN_WORD.test(text.charAt(at + wanted.length));
    if (alone && (at === 0 || written === name.trim() || written !== wanted)) return true;
  }
  return false;
}

interface Speaker {
  spaceId: string;
  personId: string;
  /** A namesake of theirs is not somebody else. */
  names: readonly string[];
  /** What others are called in the conversation. */
  othersHere?: readonly string[];
}

/** Whether a text speaks of another person whom Troupe knows, which only that person may do for a fact. */
export async function namesSomebodyElse(db: Queryable, text: string, speaker: Speaker) {
  const { spaceId, personId, names, othersHere = [] } = speaker;
  if (/<@!?\d+>/.test(text)) return true;
  const members = await db
    .select({ name: people.name })
    .from(people)
    .innerJoin(memberships, and(eq(memberships.personId, people.id), eq(memberships.spaceId, spaceId)))
    // Among thousands of members many a word is somebody's name, so an absent one counts only as the subject.
    .where(and(ne(people.id, personId), sql`starts_with(lower(${text}), lower(${people.name}))`));
  return [...othersHere, ...members.map(({ name }) => name)].some(
    (other) =>
      holdsName(text, other) && !names.some((own) => own.toLowerCase().includes(other.toLowerCase())),
  );
}
