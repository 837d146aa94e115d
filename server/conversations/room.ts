import type { Conversation } from "./conversation.ts";

type Peopled = Pick<Conversation, "personaId" | "companionIds">;

/** The personas of a web chat in the order of their turns, the one that it began with first. */
export const roomIds = ({ personaId, companionIds }: Peopled) => [
  ...new Set([...(personaId ? [personaId] : []), ...companionIds]),
];

export const isRoom = (conversation: Peopled) => roomIds(conversation).length > 1;

/** Those of the personas that are in the chat, in its order. */
export const inRoomOrder = <Persona extends { id: string }>(conversation: Peopled, personas: Persona[]) =>
  roomIds(conversation).flatMap((id) => personas.find((persona) => persona.id === id) ?? []);
