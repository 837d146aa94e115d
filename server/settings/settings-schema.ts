import { z } from "zod";
import { textUpTo } from "../text.ts";

export const wholeNumber = (min: number, max: number) => {
  const message = `Enter a whole number from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}.`;
  return z.int(message).min(min, message).max(max, message);
};

function isTimeZone(timeZone: string) {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** Text placed `depth` items above the end of the history. */
export const contextNoteSchema = z.object({ text: textUpTo(8000), depth: wholeNumber(0, 100) });

export const settingsSchema = z.strictObject({
  enabled: z.boolean(),
  personaId: z.uuid().nullable(),
  modelId: z.uuid().nullable(),
  systemPrompt: textUpTo(32_000),
  channelPrompt: z.object({ text: textUpTo(32_000), mode: z.enum(["append", "replace"]) }),
  serverNote: contextNoteSchema,
  channelNote: contextNoteSchema,
  contentInstruction: textUpTo(8000),
  historySize: wholeNumber(4, 1000),
  timeZone: z.string().max(64).refine(isTimeZone, "Pick a time zone from the list, such as Europe/Berlin."),
  promptRetentionDays: wholeNumber(1, 365),
  runsPerMinute: wholeNumber(1, 10_000),
  maxWaitingRuns: wholeNumber(1, 1000),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SettingKey = keyof Settings;

/** What one layer of the cascade overrides. */
export const layerSchema = settingsSchema.partial();
export type Layer = z.infer<typeof layerSchema>;

export const SETTING_KEYS = settingsSchema.keyof().options;

export type Level = "installation" | "space" | "channel";

const EVERYWHERE: Level[] = ["installation", "space", "channel"];
const ABOVE_CHANNELS: Level[] = ["installation", "space"];

/** Where each setting may be set. `channel` stands for categories, channels, forums and threads alike. */
export const SETTING_LEVELS: Record<SettingKey, Level[]> = {
  enabled: EVERYWHERE,
  personaId: EVERYWHERE,
  modelId: EVERYWHERE,
  systemPrompt: ABOVE_CHANNELS,
  channelPrompt: ["channel"],
  serverNote: ABOVE_CHANNELS,
  channelNote: ["channel"],
  contentInstruction: EVERYWHERE,
  historySize: EVERYWHERE,
  timeZone: ABOVE_CHANNELS,
  promptRetentionDays: ABOVE_CHANNELS,
  runsPerMinute: ABOVE_CHANNELS,
  maxWaitingRuns: ABOVE_CHANNELS,
};

/** No ids: the installation. A space's id: that space. Both: a place inside it. */
export const scopeSchema = z
  .object({ spaceId: z.uuid().nullish(), channelId: z.uuid().nullish() })
  .refine((scope) => scope.spaceId || !scope.channelId, "Name the server that the channel is in.");
export type Scope = z.infer<typeof scopeSchema>;

export function levelOf(scope: Scope): Level {
  if (scope.channelId) return "channel";
  return scope.spaceId ? "space" : "installation";
}

export const updateSettingsSchema = z.object({
  scope: scopeSchema,
  set: layerSchema.default({}),
  /** Settings that go back to being inherited. */
  unset: z.array(settingsSchema.keyof()).default([]),
  /** A form sends the version it loaded. A single switch leaves it out. */
  version: z.int().optional(),
});
export type UpdateSettingsInput = z.infer<typeof updateSettingsSchema>;
