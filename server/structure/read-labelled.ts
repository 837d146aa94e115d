import { foldName, type StructureField } from "./structure-schema.ts";

const LABEL = /^[ \t*_#-]*([a-z][\w ]{0,50}?)[*_]*:(?:[*_]+(?=\s|$))?[ \t]*/i;

/**
 * Reads plain text. A model that cannot write JSON often writes "Mood: calm" on a line instead, and a thought that
 * it labels that way must not be said aloud. Such a thought runs to the next label or blank line.
 */
export function readLabelled(text: string, wanted: readonly StructureField[]) {
  const reply: string[] = [];
  const fields = new Map<string, string>();
  let [thought, labelled]: [string | undefined, boolean] = [undefined, false];

  for (const line of text.split("\n")) {
    const [label = "", name = ""] = LABEL.exec(line) ?? [];
    const field = wanted.find((field) => foldName(field.name) === foldName(name));
    const rest = line.slice(label.length);
    if (field || foldName(name) === "reply") {
      labelled = true;
      thought = field?.thought ? field.name : undefined;
      if (field) fields.set(field.name, rest.trim());
      else reply.push(rest);
    } else if (thought && (line.trim() || !fields.get(thought))) {
      fields.set(thought, `${fields.get(thought)}\n${line}`.trim());
    } else {
      thought = undefined;
      reply.push(line);
    }
  }
  return labelled ? { reply: reply.join("\n").trim(), fields: Object.fromEntries(fields) } : { reply: text };
}
