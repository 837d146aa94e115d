import { z } from "zod";
import { requiredText, textUpTo } from "../text.ts";
import { MAX_MESSAGE_CHARS } from "./message-schema.ts";

export const MAX_ROOM_SIZE = 8;
export const ROOM_IS_FULL = `A chat holds at most ${MAX_ROOM_SIZE} personas. Remove one first.`;

const oneLine = (max: number) =>
  textUpTo(max)
    .overwrite((text) => text.replace(/\s+/g, " "))
    .trim();

/** Any of it may be empty. */
export const profileSchema = z.object({
  name: oneLine(80).default(""),
  pronouns: oneLine(40).default(""),
  description: textUpTo(1000).trim().default(""),
});
export type Profile = z.infer<typeof profileSchema>;

export const createChatSchema = z
  .object({
    spaceId: z.uuid(),
    personaId: z.uuid(),
    /** The other personas, for a room. */
    companionIds: z
      .uuid()
      .array()
      .max(MAX_ROOM_SIZE - 1, ROOM_IS_FULL),
    /** The `index` of one of `chat.greetings`. */
    greeting: z.int().min(0),
    /** For this chat alone. */
    profile: profileSchema,
  })
  .partial();
export type NewChat = z.infer<typeof createChatSchema>;

export const renameChatSchema = z.object({
  id: z.uuid(),
  title: requiredText(120, "Give the chat a title."),
});

export const messageInChatSchema = z.object({ id: z.uuid(), messageId: z.uuid() });
export type MessageInChat = z.infer<typeof messageInChatSchema>;

export const editMessageSchema = messageInChatSchema.extend({ text: textUpTo(MAX_MESSAGE_CHARS) });

export const personaInChatSchema = z.object({ id: z.uuid(), personaId: z.uuid() });
export type PersonaInChat = z.infer<typeof personaInChatSchema>;

export const searchChatsSchema = z.object({
  query: textUpTo(200).trim(),
  /** The `nextCursor` of the page before. */
  cursor: z.object({ sentAt: z.date(), id: z.uuid() }).nullish(),
});

export const exportFormatSchema = z.enum(["md", "jsonl"], "Ask for the format md or jsonl.").default("md");
