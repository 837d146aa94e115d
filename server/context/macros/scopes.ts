import type { ToolDefinition } from "../input.ts";
import { constant, type Macro, type MacroScope } from "./macro-scope.ts";

export const STICKER_TOOL = "select_sticker_for_response";

export interface Names {
  char: string;
  user: string;
  /** The characters who are there. Defaults to `char`. */
  group?: string;
}

const ESCAPES = [
  [String.raw`\{\{`, constant("{{")],
  [String.raw`\}\}`, constant("}}")],
] as const;

export function identityScope({ char, user, group = char }: Names): MacroScope {
  const more = new Map([["group", constant(group)], ["charifnotgroup", constant(group)], ...ESCAPES]);
  return {
    macros: new Map([
      ["char", constant(char)],
      ["bot", constant(char)],
      ["user", constant(user)],
    ]),
    more: (name) => more.get(name),
  };
}

/** Identity macros, tool macros and `{{if tool:NAME}}`. */
export function promptScope(
  names: Names,
  known: readonly ToolDefinition[],
  offered: readonly string[],
): MacroScope {
  const identity = identityScope(names);
  const macros = new Map(identity.macros).set("sticker_tool", constant(STICKER_TOOL));
  for (const tool of known) if (tool.macro) macros.set(tool.macro.toLowerCase(), constant(tool.name));
  return {
    ...identity,
    macros,
    test: (condition, written) =>
      /^tool:/i.test(written) ? offered.includes(condition.slice(5).trim()) : undefined,
  };
}

/** Options are parted by `::`, or by commas where there is no `::`. `draw` is like `Math.random`. */
export function choose(args: readonly (() => string)[], draw: () => number): string | undefined {
  const given = args.map((arg) => arg());
  const [only] = given;
  if (only === undefined) return undefined;
  const options =
    given.length > 1 ? given : only.split(/(?<!\\),/).map((option) => option.replaceAll("\\,", ",").trim());
  return options[Math.floor(draw() * options.length)];
}

export function randomScope(random: () => number): MacroScope {
  return { macros: new Map<string, Macro>([["random", (args) => choose(args, random)]]) };
}
