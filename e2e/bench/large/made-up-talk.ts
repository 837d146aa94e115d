import { prose } from "../group-chat.ts";

const SYLLABLES = "ba ko ri mu ten sha lo vi dra nor pe zu fal gi hom ja wek ty osh qua".split(" ");
const VOCABULARY = 20_000;

/** The made-up word of that rank, from 1. The lower the rank, the more often it is said. */
export const madeUpWord = (rank: number) =>
  Array.from((rank + 19).toString(20), (digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");

/** Everyday words, and among them made-up ones whose frequencies follow Zipf's law, as those of a language do. */
export const madeUpTalk = (words: number, random: () => number) =>
  Array.from({ length: words }, () =>
    random() < 0.6 ? prose(1, random) : madeUpWord(Math.floor(VOCABULARY ** random())),
  ).join(" ");
