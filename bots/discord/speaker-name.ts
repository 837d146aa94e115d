import { shorten } from "./shorten.ts";

const LONGEST_NAME = 80;
const NAMELESS = "Persona";

/** The nearest name that Discord takes for a webhook's message. */
export function speakerName(name: string): string {
  const allowed = name
    .trim()
    // A dot parts the forbidden word and leaves it readable.
    .replace(/c(?=lyde)|d(?=iscord)|^e(?=veryone$)|^h(?=ere$)/gi, "$&·")
    .replace(/`{3,}/g, "``");
  return shorten(allowed, LONGEST_NAME) || NAMELESS;
}

export function nameProblem(name: string): string | null {
  const shown = speakerName(name);
  if (shown === name.trim()) return null;
  const rule =
    [...name].length > LONGEST_NAME
      ? `names of more than ${LONGEST_NAME} characters`
      : 'names that contain "clyde", "discord" or three backticks, and the names "everyone" and "here"';
  return `Discord refuses ${rule}, so this persona appears there as "${shown}". Rename it to choose how it appears.`;
}
