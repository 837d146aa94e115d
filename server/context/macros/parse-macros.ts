import { MAX_NESTING, type MacroCall, type MacroNode } from "./macro-node.ts";
import { pairScopes } from "./pair-scopes.ts";

export const VARIABLE_NAME = String.raw`[\p{L}_](?:[\p{L}\p{N}_-]*[\p{L}\p{N}_])?`;
const OPERATOR = String.raw`\+\+|--|\|\|=?|\?\?=?|[-+=!<>]?=|[<>]`;

const TOKEN = new RegExp(
  [
    String.raw`\{\{\s*([.$])(${VARIABLE_NAME})\s*(${OPERATOR})?`,
    String.raw`\{\{\s*(#\s*)?(\/\/(?:\/(?=\s*\}\}))?|\/?[a-zA-Z_]\w*)(?:\s*::?|\s*)`,
    // Braces around anything else are counted too, or their end would close the macro that they stand in.
    String.raw`\{\{(?!\{)`,
    String.raw`\{([a-zA-Z_]\w*)(?:::|(?=\}))`,
    String.raw`(\\\{\\\{|\\\}\\\}|<[a-zA-Z]{3,14}>)`,
    String.raw`::|\}`,
  ].join("|"),
  "gu",
);

const ANGLE_ALIASES = ["user", "bot", "char", "group", "charifnotgroup"];

/** Reads every form of macro in one pass. Whatever is not a whole macro becomes text. */
export function parseMacros(source: string): MacroNode[] {
  const root: MacroNode[] = [];
  const open: MacroCall[] = [];
  const append = (node: MacroNode) => appendTo(open.at(-1)?.args.at(-1) ?? root, node);
  let [read, tooDeep] = [0, 0];
  let elements: Set<string> | undefined;

  for (const match of source.matchAll(TOKEN)) {
    const { 0: token, 7: bare, index } = match;
    if (index < read) continue;
    append(source.slice(read, index));
    read = index + token.length;

    const inner = open.at(-1);
    const closing = inner?.form === "single" && tooDeep === 0 ? "}" : "}}";
    if (bare) {
      elements ??= new Set(source.match(/<\/[a-zA-Z]{3,14}>/g));
      append(bareCall(bare, index, elements));
    } else if (token.startsWith("{") && open.length < MAX_NESTING) {
      open.push(openCall(match));
    } else if (inner && tooDeep === 0 && token === "::") {
      inner.args.push([]);
    } else if (inner && source.startsWith(closing, index)) {
      read = index + closing.length;
      if (tooDeep > 0) {
        tooDeep--;
        append(closing);
      } else {
        open.pop();
        append({ ...inner, args: inner.args.map((arg) => pairScopes(arg, source)), closing, end: read });
      }
    } else {
      if (token.startsWith("{{")) tooDeep++;
      append(token);
    }
  }
  append(source.slice(read));

  for (let unclosed = open.pop(); unclosed; unclosed = open.pop()) {
    for (const [index, arg] of unclosed.args.entries()) {
      append(index === 0 ? unclosed.opening : "::");
      arg.forEach(append);
    }
  }
  return pairScopes(root, source);
}

function appendTo(nodes: MacroNode[], node: MacroNode): void {
  const last = nodes.at(-1);
  if (typeof node === "string" && typeof last === "string") nodes[nodes.length - 1] = last + node;
  else if (node !== "") nodes.push(node);
}

function openCall(match: RegExpExecArray): MacroCall {
  const [opening, sigil, variable, operator = "", flag, double, single] = match;
  return {
    name: (sigil ?? double ?? single ?? "").toLowerCase(),
    form: single ? "single" : "double",
    args: [[]],
    opening,
    closing: "",
    start: match.index,
    end: match.index,
    keepsSpace: flag !== undefined,
    variable: variable ? { name: variable, operator } : undefined,
  };
}

/** An escape is a macro by its own spelling. `<user>` is one too, unless a `</user>` shows it to be markup. */
function bareCall(token: string, start: number, elements: ReadonlySet<string>): MacroNode {
  const isAngle = token.startsWith("<");
  const name = isAngle ? token.slice(1, -1).toLowerCase() : token;
  if (isAngle && (!ANGLE_ALIASES.includes(name) || elements.has(`</${token.slice(1)}`))) return token;
  return { name, form: "bare", args: [[]], opening: token, closing: "", start, end: start + token.length };
}
