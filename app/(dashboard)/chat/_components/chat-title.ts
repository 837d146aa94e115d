/** A chat takes its title from its first message, and until then from its persona. */
export const chatTitle = (title: string | null, personaName: string) => title || `Chat with ${personaName}`;
