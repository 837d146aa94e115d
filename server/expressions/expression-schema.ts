import { z } from "zod";
import { requiredText, textUpTo } from "../text.ts";

export const MAX_EXPRESSION_BYTES = 10 * 1024 * 1024;
export const MAX_NAME = 60;
export const MAX_EMOTION = 60;
export const MAX_DESCRIPTION = 300;

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

function isPlainLink(text: string) {
  const url = URL.parse(text);
  return url !== null && /^https?:\/\/[^\s<>]+$/i.test(text) && !url.username && !url.password;
}

export const expressionSchema = z.object({
  name: requiredText(MAX_NAME, "Give it a name, by which personas can ask for it.").overwrite(oneLine),
  link: textUpTo(1000)
    .trim()
    .refine(
      isPlainLink,
      "Enter one whole link that starts with https:// or http://, with no password in it.",
    ),
  emotion: textUpTo(MAX_EMOTION).overwrite(oneLine),
  description: textUpTo(MAX_DESCRIPTION).overwrite(oneLine),
  /** Null is open to all. */
  personaIds: z.array(z.uuid()).min(1, "Pick at least one persona, or open it to all.").max(100).nullable(),
  enabled: z.boolean(),
});

export type ExpressionFields = z.infer<typeof expressionSchema>;

/** What is left out stays as it is. */
export const changesSchema = expressionSchema.partial();
export type ExpressionChanges = z.infer<typeof changesSchema>;

export const newUploadSchema = changesSchema.omit({ link: true }).required({ name: true });
export type NewUpload = z.infer<typeof newUploadSchema>;

export const newLinkSchema = changesSchema.required({ name: true, link: true });
export type NewLink = z.infer<typeof newLinkSchema>;
