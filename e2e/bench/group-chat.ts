import type { Author, ContextMessage, Recalled } from "../../server/context/index.ts";
import { seededRandom } from "../../server/context/seeded-random.ts";

export const PERSONA_ID = "persona";

/** Some talk more than others, and two arrive late. */
const PEOPLE = [
  { name: "Ada", weight: 6, joins: 0 },
  { name: "Bo", weight: 5, joins: 0 },
  { name: "Chiamaka", weight: 3, joins: 0 },
  { name: "dev_null", weight: 2, joins: 0 },
  { name: "Emi", weight: 3, joins: 25 },
  { name: "Farid", weight: 2, joins: 90 },
];

const WORDS = `i you we they it that the a my your this and but so because if when just really maybe never
  is was have had think know want need said saw made tried forgot found should could would can to of in on
  for with about after game boss map quest train dinner exam cat weekend song rain ticket bug server dragon
  story tea yesterday tonight again already good awful weird late cheap new last honestly lol okay`.split(
  /\s+/,
);

/** One request for a reply: the conversation so far, and what was recalled for it. */
export interface ChatTurn {
  messages: ContextMessage[];
  recalled: Recalled[];
  now: Date;
}

/** Made-up sentences. A cache cares only about their length and that they differ. */
export function prose(words: number, random: () => number): string {
  const word = () => WORDS[Math.floor(random() * WORDS.length)];
  return Array.from({ length: words }, (_, index) => (index % 11 === 10 ? `${word()}.` : word())).join(" ");
}

/**
 * An evening in a channel, running past midnight. Before each reply of 15 to 70 words come 1 to 4 messages
 * of 2 to 30 words, up to 40 seconds apart. One turn in 25 follows a lull that outlasts the cache, and one
 * in three recalls two memories.
 */
export function groupChat(turns: number, seed: number): ChatTurn[] {
  const random = seededRandom(seed);
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
  const messages: ContextMessage[] = [];
  let clock = Date.parse("2026-03-06T20:00:00Z");

  function say(author: Author, words: number, replyTo?: string) {
    clock += between(3, 40) * 1000;
    const position = messages.length;
    messages.push({
      id: `m${position}`,
      position,
      author,
      text: prose(words, random),
      sentAt: new Date(clock),
      replyTo,
    });
  }

  return Array.from({ length: turns }, (_, turn) => {
    if (random() < 1 / 25) clock += between(6, 45) * 60_000;
    const present = PEOPLE.filter(({ joins }) => joins <= turn).flatMap(({ name, weight }) =>
      Array<string>(weight).fill(name),
    );
    for (let left = between(1, 4); left > 0; left--) {
      const name = present[between(0, present.length - 1)] ?? "";
      say(
        { id: name, name, kind: "person" },
        between(2, 30),
        random() < 0.2 ? messages.at(-between(1, 5))?.id : undefined,
      );
    }
    const recalled = Array.from(
      { length: random() < 1 / 3 ? 2 : 0 },
      (): Recalled => ({ kind: "memory", text: prose(20, random) }),
    );
    const request = { messages: [...messages], recalled, now: new Date(clock) };
    say({ id: PERSONA_ID, name: "Persona", kind: "persona" }, between(15, 70));
    return request;
  });
}
