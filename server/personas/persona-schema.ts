import { z } from "zod";
import { contextNoteSchema } from "../settings/settings-schema.ts";
import { requiredText, textUpTo } from "../text.ts";

export const personaSchema = z.object({
  name: requiredText(80, "Give the persona a name.").regex(/^[^\r\n]*$/, "Keep the name on one line."),
  avatarId: z.uuid().nullable().default(null),
  prompt: textUpTo(100_000).default(""),
  attributes: z.array(textUpTo(2000)).max(200, "Keep this to 200 attributes or fewer.").default([]),
  sampleDialogues: z
    .array(z.object({ user: textUpTo(8000), persona: textUpTo(8000) }))
    .max(100, "Keep this to 100 sample dialogues or fewer.")
    .default([]),
  greeting: textUpTo(32_000).default(""),
  contextNote: contextNoteSchema.default({ text: "", depth: 2 }),
  /** Only a persona of the home space can be shared. */
  shared: z.boolean().default(false),
});

export type PersonaFields = z.infer<typeof personaSchema>;
