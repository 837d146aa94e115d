import { seededRandom } from "../../../server/context/seeded-random.ts";
import { prose } from "../group-chat.ts";

const SYLLABLES = "ba ke li mo nu ra se ti vo zu dor fen gal hum jin pel".split(" ");
const TOPICS = SYLLABLES.length ** 3;

/** Everyday words, and one in six from a long tail of made-up ones, so that recall finds some things and not all. */
export function smallTalk(seed: number) {
  const random = seededRandom(seed);
  function topic() {
    const n = Math.floor(TOPICS ** random());
    return [n % 16, (n >> 4) % 16, n >> 8].map((digit) => SYLLABLES[digit]).join("");
  }
  const words = (least: number, most: number) =>
    prose(least + Math.floor(random() * (most - least + 1)), random).replaceAll(/\w+/g, (word) =>
      random() < 1 / 6 ? topic() : word,
    );
  return { line: () => words(4, 30), reply: () => words(15, 70), random };
}
