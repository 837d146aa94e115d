import { asLatin } from "./lookalikes.ts";

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
/** An opening bracket, and what follows it up to the next. */
const BRACKET = /[[［【⟦]([^[［【⟦]*)/g;
const UNSEEN = /[\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** "system", but not in code such as `[System.IO.File]`. */
const SYSTEM = /^system(?!\.?\w)/i;
/** Local servers read these as the start or end of a turn, even in the middle of a message. */
const TEMPLATE_TOKEN =
  /<(?=[|｜][^\s<>]{1,40}>|\/?(?:start_of_turn|end_of_turn|system|s)>|<\/?SYS>>)|\[(?=\/?(?:INST|SYSTEM_PROMPT)\])/g;
/** Speaker labels need a colon and notes a bracket. These are those, and what looks like them. */
const LABEL_OR_NOTE = /[:：﹕︓꞉∶ː˸։׃᛬⁚[［【⟦]/;

/**
 * Makes text that someone typed safe to put after a label. If a later line could pass for another speaker
 * or for the system, all later lines are quoted, which keeps the indentation of code intact.
 */
export function asData(text: string): string {
  const [first = "", ...rest] = defuse(text).trim().split(LINE_BREAK);
  const quote = rest.some((line) => LABEL_OR_NOTE.test(line)) ? "> " : "";
  return [first, ...rest.map((line) => quote + line)].join("\n");
}

/** For a long text from outside. Every line is marked, so nothing inside can pose as its end. */
export function asQuotation(text: string): string {
  return `> ${defuse(text).trim().split(LINE_BREAK).join("\n> ")}`;
}

/** The same for a title, a topic or an excerpt: one line of at most `length` characters, in quotes. */
export function quoted(text: string, length = 200): string {
  const line = text.replace(/[\s\u0085]+/g, " ").trim();
  const excerpt = line.length > length ? `${line.slice(0, length).trimEnd()}…` : line;
  return `"${defuse(excerpt).replaceAll('"', "'")}"`;
}

export function defuse(text: string): string {
  return text
    .toWellFormed()
    .replaceAll("\0", "")
    .replace(BRACKET, (whole, inside: string) => (opensNote(inside) ? `(${inside}` : whole))
    .replace(TEMPLATE_TOKEN, "$& ");
}

/** How many brackets in a text open what a model would take for a note. */
export function countNotes(text: string): number {
  return [...text.matchAll(BRACKET)].filter(([, inside = ""]) => opensNote(inside)).length;
}

function opensNote(inside: string): boolean {
  const start = inside
    .replace(UNSEEN, "")
    .replace(/^[\s*_]+/, "")
    .slice(0, 40);
  return SYSTEM.test(start) || SYSTEM.test(asLatin(start));
}
