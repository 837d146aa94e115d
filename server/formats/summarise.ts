import type { ParsedFile } from "./parsed-file.ts";

/** What a file holds, in counts that include what is switched off. */
export function summarise(parsed: ParsedFile) {
  const { kind, name, format, notes } = parsed;
  const persona = parsed.kind === "card" ? parsed.persona : undefined;
  const book = parsed.kind === "card" ? parsed.book : parsed.kind === "lorebook" ? parsed : undefined;
  const preset = parsed.kind === "preset" ? parsed : undefined;
  const messages = parsed.kind === "chat" ? parsed.messages : [];
  const buckets = parsed.kind === "memories" ? parsed.buckets : [];
  const scripts = (persona?.card ?? preset?.preset)?.regexScripts ?? [];
  const filled = (texts: string[]) => texts.filter((text) => text.trim()).length;

  const counts = {
    prompts: preset?.promptsInFile ?? 0,
    loreEntries: (book?.entries ?? buckets.flatMap((bucket) => bucket.book?.entries ?? [])).length,
    memories: buckets.flatMap(({ texts }) => texts).length,
    greetings: persona ? filled([persona.greeting, ...persona.card.alternateGreetings]) : 0,
    examples: persona ? filled(persona.card.examples.split(/<START>/i)) + persona.sampleDialogues.length : 0,
    attributes: persona?.attributes.length ?? 0,
    regexScripts: scripts.length,
    messages: messages.length,
    swipes: messages.reduce((sum, { alternatives }) => sum + alternatives.length, 0),
    hiddenMessages: messages.filter(({ hidden }) => hidden).length,
  };
  const contents = [
    inWords(counts.prompts, "prompt"),
    inWords(counts.greetings, "greeting"),
    inWords(counts.examples, "example"),
    inWords(counts.attributes, "attribute"),
    inWords(counts.memories, "memory", "memories"),
    inWords(counts.loreEntries, "lore entry", "lore entries"),
    inWords(counts.regexScripts, "regex script"),
    inWords(counts.messages, "message"),
    inWords(counts.swipes, "other swipe"),
    inWords(counts.hiddenMessages, "hidden message"),
  ].filter(Boolean);
  return {
    kind,
    name,
    format,
    ...counts,
    contents,
    scripts: scripts.map(({ id, name, enabled }) => ({ name: name || id, enabled })),
    notes,
  };
}

export const inWords = (count: number, one: string, many = `${one}s`) =>
  count === 0 ? "" : `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export type FileSummary = ReturnType<typeof summarise>;
