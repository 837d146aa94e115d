import {
  KINDS,
  type ReferenceKind,
  readsGit,
  signsIn,
  writeReference,
} from "../../../../server/tools/references/parse-references.ts";

/** The reference that the caret is in. Before its colon it has no kind, and `typed` is the start of one. */
export interface Typing {
  start: number;
  end: number;
  kind?: ReferenceKind;
  typed: string;
}

export interface Suggestion {
  /** Whose icon it wears. */
  kind: ReferenceKind | "persona";
  label: string;
  /** What takes the reference's place. */
  text: string;
  /** There is more to type. */
  goesOn: boolean;
}

const UNFINISHED = /^@([a-z]*)(?::(?:"([^"\n]*)|([^\s"]*)))?$/i;

export function typingAt(text: string, caret: number): Typing | undefined {
  const start = [...signsIn(text)].findLast((place) => place < caret);
  const [match, name = "", quoted, bare] =
    (start !== undefined && UNFINISHED.exec(text.slice(start, caret))) || [];
  if (start === undefined || !match) return undefined;
  const rest = (quoted === undefined ? /^[\w/-]*(\.[\w/-]+)*/ : /^"?/).exec(text.slice(caret))?.[0] ?? "";
  const place = { start, end: caret + rest.length };
  const typed = quoted ?? bare;
  if (typed === undefined) return { ...place, typed: name.toLowerCase() };
  const kind = KINDS.find((one) => one === name.toLowerCase());
  return kind && { ...place, kind, typed };
}

/** `known` is what the server last said, which may be about fewer letters. */
export function suggest(
  { kind, typed }: Typing,
  known: { workspaces: string[]; paths: string[] },
): Suggestion[] {
  const { workspaces, paths } = known;
  if (!kind) {
    const usable = KINDS.filter((one) => workspaces.length > 0 || one === "url" || one === "memory");
    return usable
      .filter((one) => one.startsWith(typed) && !(readsGit(one) && one === typed))
      .map((one) => {
        const label = readsGit(one) ? `@${one}` : `@${one}:`;
        return { kind: one, label, text: one === "memory" ? `${label}""` : label, goesOn: !readsGit(one) };
      });
  }
  const write = (value: string, goesOn = false) => ({
    label: value,
    text: writeReference({ kind, value }),
    goesOn,
  });
  if (readsGit(kind)) {
    return workspaces
      .filter((name) => name.startsWith(typed) && name !== typed)
      .map((name) => ({ kind, ...write(name) }));
  }
  if ((kind !== "file" && kind !== "folder") || (!typed.endsWith("/") && paths.includes(typed))) return [];

  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const wanted = typed.slice(folder.length).toLowerCase();
  const inside = paths
    .filter((path) => path.startsWith(folder) && path !== folder && (kind === "file" || path.endsWith("/")))
    .filter((path) => path.slice(folder.length).toLowerCase().includes(wanted))
    .map(
      (path) =>
        ({ kind: path.endsWith("/") ? "folder" : "file", ...write(path, path.endsWith("/")) }) as const,
    );
  const isWhole = kind === "folder" && !wanted && (folder !== "" || workspaces.length === 1);
  const whole = { kind, ...write(folder || "."), label: `All of ${folder || workspaces[0]}` };
  return isWhole ? [whole, ...inside] : inside;
}

/** In a room, the personas that can be called by name. */
export const suggestNames = ({ kind, typed }: Typing, names: string[]): Suggestion[] =>
  [...new Set(kind ? [] : names)]
    .filter((name) => name.toLowerCase().startsWith(typed))
    .map((name) => ({ kind: "persona", label: `@${name}`, text: `@${name}`, goesOn: false }));

/** The text with a suggestion taken, and where the caret goes: inside the quotes while there is more to type. */
export function accept(text: string, { start, end }: Typing, suggestion: Suggestion) {
  const before = text.slice(0, start) + suggestion.text;
  const after = text.slice(end);
  if (suggestion.goesOn) return { text: before + after, caret: before.length - Number(before.endsWith('"')) };
  return { text: `${before} ${after.replace(/^ /, "")}`, caret: before.length + 1 };
}
