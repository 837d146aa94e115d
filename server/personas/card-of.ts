import { type Card, cardSchema } from "../context/card/card-schema.ts";

/** A stored or unsaved persona's card, with whatever is absent filled in. */
export const cardOf = (persona: { card?: object }): Card => cardSchema.parse(persona.card ?? {});
