/** Plain text, or a macro whose arguments may hold more of both. */
export type MacroNode = string | MacroCall;

export interface MacroCall {
  /** In lower case. */
  name: string;
  args: MacroNode[][];
  /** The call as written up to its first argument, so that an unknown one can be put back unchanged. */
  opening: string;
  /** Empty if the call is never closed. */
  closing: string;
}

export const MAX_NESTING = 32;

/** `{{name` with its separator; `{name` before `}` or `::`; an argument separator; a closing brace. */
const TOKEN = /\{\{\s*(\/?[a-z_]\w*)(?:\s*::?|\s*)|\{([a-z_]\w*)(?:::|(?=\}))|::|\}/gi;

/** Reads `{{name}}`, `{{name::a::b}}`, `{{name:a}}`, `{{name a}}`, `{name}` and `{name::a::b}` in one pass. */
export function parseMacros(source: string): MacroNode[] {
  const root: MacroNode[] = [];
  const open: MacroCall[] = [];
  const append = (node: MacroNode) => node !== "" && (open.at(-1)?.args.at(-1) ?? root).push(node);
  let read = 0;

  for (const { 0: token, 1: double, 2: single, index } of source.matchAll(TOKEN)) {
    if (index < read) continue;
    append(source.slice(read, index));
    read = index + token.length;

    const name = double ?? single;
    const inner = open.at(-1);
    const closing = inner?.opening.startsWith("{{") ? "}}" : "}";
    if (name && open.length < MAX_NESTING) {
      const call = { name: name.toLowerCase(), args: [[]], opening: token, closing: "" };
      append(call);
      open.push(call);
    } else if (inner && token === "::") {
      inner.args.push([]);
    } else if (inner && source.startsWith(closing, index)) {
      inner.closing = closing;
      open.pop();
      read = index + closing.length;
    } else {
      append(token);
    }
  }
  append(source.slice(read));
  return root;
}
