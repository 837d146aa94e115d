export const KINDS = ["file", "folder", "url", "memory", "git", "diff", "staged"] as const;
export const MAX_REFERENCES = 8;

export type ReferenceKind = (typeof KINDS)[number];

export interface Reference {
  kind: ReferenceKind;
  /** Without its quotes. Only the kinds that read git may have none. */
  value: string;
  /** Where it stands in the text. */
  start: number;
  end: number;
}

export const readsGit = (kind: ReferenceKind) => kind === "git" || kind === "diff" || kind === "staged";

// These make an @ part of an address, a path or a mention. Scripts without spaces may run straight into one.
const JOINED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_@/\\.+=<-]/u;
const HEAD = new RegExp(`@(${KINDS.join("|")})(:|(?![\\p{sc=Latin}\\d_@]|[./-]\\w))`, "iuy");
const VALUE = /"([^"\n]*)"|“([^“”\n]*)”|'([^'\n]*)'|<([^<>\s]*)>|([^\s`，。、；！？）」]*)/y;
const CLOSERS: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };

/** The references in a message, in order. The server and the browser both read them with this. */
export function parseReferences(text: string): Reference[] {
  const references: Reference[] = [];
  for (const start of signsIn(text)) {
    const reference = start >= (references.at(-1)?.end ?? 0) && readAt(text, start);
    if (reference) references.push(reference);
  }
  return references;
}

/** The place of each @ that could open a reference: outside code, and neither doubled nor part of a word. */
export function* signsIn(text: string) {
  const next = /@+|`+|^ {0,3}~{3,}/gm;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const mark = match[0].trim();
    if (mark === "@" && !JOINED.test(text[match.index - 1] ?? "")) yield match.index;
    if (mark.startsWith("@")) continue;

    const closer = new RegExp(`(?<!${mark[0]})${mark[0]}{${mark.length}}(?!${mark[0]})`, "g");
    closer.lastIndex = next.lastIndex;
    if (closer.test(text)) next.lastIndex = closer.lastIndex;
    else if (mark.length >= 3) return;
  }
}

function readAt(text: string, start: number): Reference | undefined {
  HEAD.lastIndex = start;
  const [head, name = "", colon] = HEAD.exec(text) ?? [];
  const kind = KINDS.find((one) => one === name.toLowerCase());
  if (!head || !kind) return undefined;

  VALUE.lastIndex = start + head.length;
  const [whole = "", ...forms] = (colon && VALUE.exec(text)) || [];
  const bare = forms.at(-1);
  const value = bare === undefined ? forms.join("").trim() : withoutPunctuation(bare);
  if (value) return { kind, value, start, end: start + head.length + (bare ? value : whole).length };
  return readsGit(kind) ? { kind, value, start, end: start + 1 + kind.length } : undefined;
}

/** What ends the sentence is not part of the reference, but a bracket that the reference opened is. */
function withoutPunctuation(value: string) {
  if (value === "." || value === "..") return value;
  const count = (sign: string) => value.split(sign).length - 1;
  const spare = new Map(Object.entries(CLOSERS).map(([close, open]) => [close, count(close) - count(open)]));
  let end = value.length;
  for (; end > 0; end--) {
    const last = value.charAt(end - 1);
    const unopened = spare.get(last) ?? 0;
    if (unopened > 0) spare.set(last, unopened - 1);
    else if (!".,;:!?…\"'”’*~|".includes(last)) break;
  }
  return value.slice(0, end);
}

/** The plainest spelling that reads back as this reference. */
export function writeReference({ kind, value }: Pick<Reference, "kind" | "value">) {
  const bare = value ? `@${kind}:${value}` : `@${kind}`;
  if (parseReferences(bare)[0]?.value === value) return bare;
  return value.includes('"') ? `@${kind}:“${value}”` : `@${kind}:"${value}"`;
}
