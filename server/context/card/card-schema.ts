import { z } from "zod";
import { longText, NAME_LENGTH, nameField, roleSchema, TEXT_LENGTH, textField } from "../imported-fields.ts";
import { regexScriptSchema } from "../regex/regex-schema.ts";

const greetings = z.array(textField(TEXT_LENGTH)).default([]);

/**
 * What a character card adds to a persona. The card's description is the persona's prompt, its first message
 * the greeting, and its depth prompt the context note.
 */
export const cardSchema = z.object({
  /** When it is not empty, `{{char}}` yields it. */
  nickname: nameField,
  personality: longText,
  scenario: longText,
  /** Blocks of dialogue, parted by `<START>`. */
  examples: longText,
  /** These two replace the main prompt and the post-history prompt. `{{original}}` yields what they replace. */
  systemPrompt: longText,
  postHistory: longText,
  /** The role of the persona's context note. */
  noteRole: roleSchema.default("system"),
  alternateGreetings: greetings,
  groupGreetings: greetings,
  regexScripts: z.array(regexScriptSchema).default([]),
  /** These four are for people, and reach a prompt only where a macro asks. */
  creatorNotes: longText,
  creator: nameField,
  characterVersion: nameField,
  tags: z.array(textField(NAME_LENGTH)).default([]),
});

export type Card = z.infer<typeof cardSchema>;
