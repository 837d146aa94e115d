import { z } from "zod";
import { requiredText, textUpTo } from "../text.ts";

export const EXAMPLE_TITLE = "The Dark Light";
export const MAX_LEVELS = 50;
/** With its heading, a briefing fits one message on every platform. */
const TOLD_LENGTH = 1700;

const levelSchema = z.object({
  title: requiredText(100, "Give the level a title."),
  /** For the player. Everything below it is kept from them. */
  briefing: requiredText(TOLD_LENGTH, "Tell the player what this level is about."),
  instructions: textUpTo(16_000).default(""),
  goal: requiredText(1000, "Say what the player must achieve."),
  /** What the guide is told in place of the goal, which may hold the answer. */
  hints: textUpTo(4000).default(""),
});

export const storylineSchema = z.object({
  title: requiredText(100, "Give the story a title."),
  levels: z
    .array(levelSchema)
    .min(1, "A story needs at least one level.")
    .max(MAX_LEVELS, `Keep this to ${MAX_LEVELS} levels or fewer.`),
  guideId: z.uuid().nullable().default(null),
  ending: textUpTo(TOLD_LENGTH).default(""),
});

export type Storyline = z.infer<typeof storylineSchema>;

/** As a card carries it. The guide is another persona, which a card cannot name. */
export const portableStoryline = storylineSchema.omit({ guideId: true });

/** The level of whatever follows a story's end. It is stored, and stays right when levels are added or removed. */
export const ENDED = 0;

/** Where a stored level stands in the story as it is now. One that has since been removed becomes the last. */
export const levelIn = ({ levels }: Storyline, stored: number | null) => Math.min(stored ?? 1, levels.length);

export const levelAfter = ({ levels }: Storyline, level: number) =>
  level < levels.length ? level + 1 : ENDED;
