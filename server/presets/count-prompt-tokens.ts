import { z } from "zod";
import { requireRole } from "../accounts/actor.ts";
import { countTokens } from "../context/count-tokens.ts";
import { longText, nameField } from "../context/imported-fields.ts";
import type { Caller } from "../services.ts";

/** Counting holds up the process, so whatever lies beyond this is estimated from its length. */
const COUNTED_CHARACTERS = 1_000_000;

export const promptTextsSchema = z.object({
  spaceId: z.uuid(),
  prompts: z.array(z.object({ id: nameField, content: longText })),
});

/** The tokens of each prompt as written, before macros, by its id. */
export function countPromptTokens(
  { actor }: Caller,
  { spaceId, prompts }: z.infer<typeof promptTextsSchema>,
) {
  requireRole(actor, spaceId, "admin");
  let characters = 0;
  return new Map(
    prompts.map(({ id, content }) => {
      characters += content.length;
      return [id, characters > COUNTED_CHARACTERS ? Math.ceil(content.length / 4) : countTokens(content)];
    }),
  );
}
