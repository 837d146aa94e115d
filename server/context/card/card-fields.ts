import type { ContextPersona } from "../input.ts";

/** The texts of a persona that macros can quote, in the order in which they are expanded. */
export function cardFields({ prompt, contextNote, greeting, card }: ContextPersona) {
  return {
    description: prompt ?? "",
    personality: card?.personality ?? "",
    scenario: card?.scenario ?? "",
    mesexamplesraw: card?.examples ?? "",
    chardepthprompt: contextNote?.text ?? "",
    charprompt: card?.systemPrompt ?? "",
    charinstruction: card?.postHistory ?? "",
    charversion: card?.characterVersion ?? "",
    creatornotes: card?.creatorNotes ?? "",
    charfirstmessage: greeting ?? "",
  };
}

export type CardField = keyof ReturnType<typeof cardFields>;

/** What `{{char}}` yields. */
export function characterName({ name, card }: ContextPersona): string {
  return card?.nickname.trim() || name;
}
