import { z } from "zod";
import { laneSchema } from "../conversations/lane-schema.ts";
import { settingsSchema } from "../settings/settings-schema.ts";
import { requiredText } from "../text.ts";

export const REMINDER_LENGTH = 1000;

/** The shortest time between two repeats. */
export const LEAST_MINUTES = { reminder: 15, prompt: 60 };

export const timeZoneSchema = settingsSchema.shape.timeZone;

export const ownTimeZoneSchema = z.object({
  timeZone: timeZoneSchema.nullable(),
  /** For a browser's guess, which must not replace a choice. */
  unlessSet: z.boolean().default(false),
});

export const oneOffSchema = z
  .object({
    spaceId: z.uuid(),
    channelId: z.uuid().optional(),
    /** In place of a channel: a channel's conversation, or a private one of the caller's own. */
    conversationId: z.uuid().optional(),
    lane: laneSchema.optional(),
    /** Null for a message from Troupe itself. */
    personaId: z.uuid().nullable(),
    text: requiredText(32_000, "Write what the message should say."),
    /** ISO 8601. Without an offset, it is read in the server's time zone. */
    at: z.string().max(40).optional(),
    delayMs: z.int().min(0, "A delay cannot be negative. Give 0 for now.").optional(),
  })
  .refine(
    ({ channelId, conversationId }) => !channelId !== !conversationId,
    "Name a channel or a conversation, and only one.",
  )
  .refine(
    ({ at, delayMs }) => (at === undefined) !== (delayMs === undefined),
    "Give a time or a delay, and only one.",
  );

export const promptSchema = z.object({
  channelId: z.uuid("Pick a channel."),
  personaId: z.uuid("Pick a persona."),
  text: requiredText(4000, "Write what the persona should do."),
  cron: z.string().trim().max(100),
  timeZone: timeZoneSchema,
});

export type OneOffInput = z.infer<typeof oneOffSchema>;
export type PromptInput = z.infer<typeof promptSchema>;
