import { findBreaks } from "./find-breaks.ts";

// A person takes about 250 ms for a character. Nobody would wait for that, so these only keep the proportions.
const READING = { leastMs: 600, msEach: 25, mostMs: 4000 };
const TYPING = { leastMs: 700, msEach: 35, mostMs: 7000 };
const IN_A_HURRY = 0.4;

const URGENT =
  /[!！][!?！？]|[?？][!！]|\b(?:urgent(?:ly)?|asap|emergency|hurry|quick(?:ly)?|right now)\b|\bhelp(?: me)?!/i;

function isUrgent(said: string) {
  const capitals = said.match(/\p{Lu}/gu)?.length ?? 0;
  const small = said.match(/\p{Ll}/gu)?.length ?? 0;
  return URGENT.test(said) || (capitals >= 8 && capitals > 3 * small);
}

const timeFor = (length: number, { leastMs, msEach, mostMs }: typeof READING, factor: number) =>
  Math.round(Math.min(leastMs + length * msEach, mostMs) * factor);

const factorFor = (said: string, scale: number) => scale * (isUrgent(said) ? IN_A_HURRY : 1);

export const readingTime = (said: string, scale: number) =>
  timeFor(said.length, READING, factorFor(said, scale));

/** How a reply to `said` goes out: after a time for reading, in parts that each take their time to type. */
export function planPace(said: string, reply: string, scale: number) {
  const ends = [...findBreaks(reply), reply.length];
  const factor = factorFor(said, scale);
  return {
    readingMs: readingTime(said, scale),
    parts: ends.map((end, index) => ({
      end,
      typingMs: timeFor(end - (ends[index - 1] ?? 0), TYPING, factor),
    })),
  };
}

/** A text's pieces up to each of these offsets. */
export const cutAt = (text: string, ends: number[]) =>
  ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end));
