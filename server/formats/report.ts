import type { ImportNote } from "./parsed-file.ts";

const NAMED = 6;
const NAME_LENGTH = 60;

/** "a, b and 3 more", short whatever a file holds. */
export function listOf(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const shown = all
    .slice(0, NAMED)
    .map((name) => (name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH).toWellFormed()}…` : name));
  if (all.length > NAMED) shown.push(`${all.length - NAMED} more`);
  const last = shown.pop() ?? "";
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}

/** Collects what a reader has to say about a file, each thing once. */
export class Report {
  readonly #notes = new Map<string, ImportNote>();
  readonly #unreadable = new Set<string>();

  changed(text: string) {
    this.#notes.set(text, { kind: "changed", text });
  }

  unsupported(text: string) {
    this.#notes.set(text, { kind: "unsupported", text });
  }

  /** A field whose value makes no sense, so that its default applies. */
  unreadable(field: string) {
    this.#unreadable.add(field);
  }

  notes(): ImportNote[] {
    const notes = [...this.#notes.values()];
    if (this.#unreadable.size === 0) return notes;
    const text = `Values that make no sense were left out, so defaults apply: ${listOf(this.#unreadable)}.`;
    return [...notes, { kind: "changed", text }];
  }
}
