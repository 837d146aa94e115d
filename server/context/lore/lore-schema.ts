import { z } from "zod";
import {
  extraSchema,
  longText,
  nameField,
  roleSchema,
  textField,
  triggersSchema,
} from "../imported-fields.ts";

const words = z.array(textField(10_000)).default([]);
const off = z.boolean().default(false);
const inherited = z.boolean().nullable().default(null);
const WHOLE = "Enter a whole number, 0 or more.";
const PERCENT = "Enter a number from 0 to 100.";
const WEIGHT = "Enter a number, 0 or more.";
const whole = z.int(WHOLE).min(0, WHOLE);
const messages = whole.default(0);

export const LORE_POSITIONS = [
  "before",
  "after",
  "above-note",
  "below-note",
  "depth",
  "before-examples",
  "after-examples",
  "outlet",
] as const;

export const SCANNABLE_FIELDS = [
  "userDescription",
  "description",
  "personality",
  "note",
  "scenario",
  "creatorNotes",
] as const;

export const bookEntrySchema = z.object({
  /** Unique in its book. */
  id: nameField,
  title: longText,
  /** It may begin with `@@` decorators. */
  content: longText,
  enabled: z.boolean().default(true),
  alwaysOn: off,
  keys: words,
  secondaryKeys: words,
  /** Whether the secondary keys count, and how many of them must be present. */
  selective: z.boolean().default(true),
  logic: z.enum(["any", "not-all", "none", "all"]).default("any"),
  /** Null takes these from the lore settings. */
  scanDepth: whole.nullable().default(null),
  caseSensitive: inherited,
  wholeWords: inherited,
  groupScoring: inherited,
  /** What is scanned besides the messages. */
  scans: z.array(z.enum(SCANNABLE_FIELDS)).default([]),

  order: z.number("Enter a number.").default(100),
  position: z.enum(LORE_POSITIONS).default("before"),
  depth: whole.default(4),
  role: roleSchema.default("system"),
  outlet: nameField,

  useProbability: z.boolean().default(true),
  probability: z.number(PERCENT).min(0, PERCENT).max(100, PERCENT).default(100),
  /** Names parted by commas. */
  group: nameField,
  groupWeight: z.number(WEIGHT).min(0, WEIGHT).default(100),
  groupOverride: off,
  sticky: messages,
  cooldown: messages,
  delay: messages,
  excludeRecursion: off,
  preventRecursion: off,
  /** The level of recursion that it waits for. 0 is none. */
  delayUntilRecursion: whole.default(0),
  ignoreBudget: off,
  triggers: triggersSchema,
  characterFilter: z.object({ names: words, tags: words, exclude: off }).prefault({}),
  /** The platform's ids of the channels that it is limited to. */
  channelIds: words,
  extra: extraSchema,
});

export type BookEntry = z.infer<typeof bookEntrySchema>;

const between = (min: number, max: number) => {
  const message = `Enter a whole number from ${min} to ${max.toLocaleString("en")}.`;
  return z.int(message).min(min, message).max(max, message);
};

export const loreSettingsSchema = z.object({
  /** `slot` keeps the cached prefix still. `exact` follows each entry's position. */
  placement: z.enum(["slot", "exact"]).default("slot"),
  scanDepth: between(0, 1000).default(2),
  includeNames: z.boolean().default(true),
  caseSensitive: off,
  wholeWords: z.boolean().default(true),
  groupScoring: off,
  /** A share of the prompt's budget, and a cap on it in tokens. 0 is no cap. */
  budgetPercent: between(1, 100).default(25),
  budgetCap: between(0, 1_000_000).default(0),
  /** 0 is unlimited, and 1 is no recursion. */
  maxSteps: between(0, 100).default(0),
  /** The scan goes deeper until this many entries are active. */
  minActivations: between(0, 100).default(0),
});

export type LoreSettings = z.infer<typeof loreSettingsSchema>;
