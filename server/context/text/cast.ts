import type { Author, ContextInput, ContextMessage } from "../input.ts";
import { cleanName, skeleton } from "./clean-name.ts";

/** Stands for `{{user}}` where no one person can be named. */
export const ANY_USER = "User";

const RESERVED = ["System", "Assistant", "Developer", "everyone", "here"];

/** Gives everyone one name that is theirs alone. */
export interface Cast {
  /** By id, in order of appearance. The persona is not among them. */
  names: ReadonlyMap<string, string>;
  nameOf(someone: { id: string; name: string }): string;
  isOwn(author: Author): boolean;
}

/**
 * Whoever appears first keeps a name, and a namesake becomes "Alex #2". A person keeps the name that they
 * first appear with. So neither a newcomer nor a rename changes what is already in the prompt.
 */
export function castOf(input: ContextInput, messages: readonly ContextMessage[], isGroup: boolean): Cast {
  const { persona } = input;
  const names = new Map<string, string>();
  const taken = new Set([cleanName(persona.name), ...RESERVED, ...(isGroup ? [ANY_USER] : [])].map(skeleton));
  const isOwn = (author: Author) => author.kind === "persona" && author.id === (persona.id ?? author.id);

  function nameOf({ id, name }: { id: string; name: string }): string {
    if (id === persona.id) return persona.name;
    const known = names.get(id);
    if (known) return known;
    const base = cleanName(name);
    let unique = base;
    for (let number = 2; taken.has(skeleton(unique)); number++) unique = `${base} #${number}`;
    taken.add(skeleton(unique));
    names.set(id, unique);
    return unique;
  }

  for (const { author, mentions = [] } of messages) {
    if (author.kind !== "system" && !isOwn(author)) nameOf(author);
    for (const mention of mentions) if (mention.kind === "person") nameOf(mention);
  }
  for (const participant of input.participants ?? []) nameOf(participant);
  return { names, nameOf, isOwn };
}
