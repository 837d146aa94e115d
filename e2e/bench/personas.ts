import { type ContextPersona, countTokens } from "../../server/context/index.ts";
import { seededRandom } from "../../server/context/seeded-random.ts";
import { STARTER_PERSONA } from "../../server/personas/starter-persona.ts";
import { PERSONA_ID, prose } from "./group-chat.ts";

export const STARTER: ContextPersona = { ...STARTER_PERSONA, id: PERSONA_ID };

export function personaOfTokens(tokens: number): ContextPersona {
  const random = seededRandom(1);
  let prompt = "";
  while (countTokens(prompt) < tokens) prompt += `${prose(11, random)} `;
  return { id: PERSONA_ID, name: "Epic", prompt };
}
