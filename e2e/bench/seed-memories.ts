import { sql } from "drizzle-orm";
import { seededRandom } from "../../server/context/seeded-random.ts";
import type { NewMemory } from "../../server/memory/memory.ts";
import { addMemories } from "../../server/memory/store-memories.ts";
import type { Services } from "../../server/services.ts";
import { prose } from "./group-chat.ts";
import { readLocomo, type Turn } from "./locomo.ts";

const BATCH = 500;
const START = Date.parse("2023-01-01T00:00:00Z");

/** LoCoMo's turns, or made-up ones where it is absent. */
export function sampleTurns(): Pick<Turn, "author" | "text">[] {
  const random = seededRandom(1);
  return (
    readLocomo()?.flatMap(({ turns }) => turns) ??
    Array.from({ length: 2000 }, (_, at) => ({ author: `Speaker${at % 10}`, text: prose(24, random) }))
  );
}

/**
 * Fills a space's journal with a message every five minutes. Each is the first half of one sample turn and the
 * second half of another, so that words are as frequent as in real talk. Its imported id is `place:one:other`.
 */
export async function seedMemories(
  services: Services,
  spaceId: string,
  count: number,
  more: (place: number) => Partial<NewMemory> = () => ({}),
) {
  const turns = sampleTurns().map(({ author, text }) => ({ author, words: text.split(" ") }));
  const random = seededRandom(2);
  const half = (at: number, second: boolean) => {
    const words = turns[at]?.words ?? [];
    return (second ? words.slice(words.length / 2) : words.slice(0, words.length / 2)).join(" ");
  };
  for (let done = 0; done < count; done += BATCH) {
    const batch = Array.from({ length: Math.min(BATCH, count - done) }, (_, offset): NewMemory => {
      const place = done + offset;
      const [one, other] = [Math.floor(random() * turns.length), Math.floor(random() * turns.length)];
      return {
        spaceId,
        kind: "journal",
        importedId: `${place}:${one}:${other}`,
        authorName: turns[one]?.author,
        text: `${half(one, false)} ${half(other, true)}`,
        saidAt: new Date(START + place * 300_000),
        ...more(place),
      };
    });
    await addMemories(services, services.db, batch);
  }
  await services.db.execute(sql`vacuum analyze`);
}
