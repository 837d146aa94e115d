import { z } from "zod";
import { attachmentIdsSchema } from "../memory/attachments/attachment-schema.ts";
import { recallSchema } from "../memory/recall/recall-schema.ts";
import { storable } from "../text.ts";
import { laneSchema } from "./lane-schema.ts";

export const MAX_MESSAGE_CHARS = 32_000;

export const chatMessageSchema = z
  .object({
    conversationId: z.uuid(),
    /** `system` speaks to the guide of the chat's story. */
    lane: laneSchema.optional(),
    /** The sender's own id for the message. Sending it again follows the first reply instead of making another. */
    messageId: z
      .string()
      .regex(/^[\w-]{1,100}$/, "Use up to 100 letters, digits, dashes or underscores.")
      .optional(),
    recall: recallSchema.optional(),
    /** The ids of uploads to this chat. */
    attachments: attachmentIdsSchema.optional(),
    text: z
      .string()
      .max(MAX_MESSAGE_CHARS, "A message can have at most 32,000 characters. Send it in parts.")
      .overwrite(storable),
  })
  .refine(({ text, attachments }) => text.trim() !== "" || attachments?.length, {
    path: ["text"],
    message: "Write a message first.",
  });
export type ChatMessageInput = z.infer<typeof chatMessageSchema>;
