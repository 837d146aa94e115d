import type { ToolDefinition } from "../input.ts";
import type { Macro, MacroScope } from "./expand-macros.ts";

export const STICKER_TOOL = "select_sticker_for_response";

export interface Names {
  char: string;
  user: string;
}

function value(text: string): Macro {
  return (args) => (args.length === 0 ? text : undefined);
}

export function identityScope({ char, user }: Names): MacroScope {
  return {
    macros: new Map([
      ["char", value(char)],
      ["bot", value(char)],
      ["user", value(user)],
    ]),
  };
}

/** Identity macros, tool macros and `{{if tool:NAME}}`. */
export function promptScope(
  names: Names,
  known: readonly ToolDefinition[],
  offered: readonly string[],
): MacroScope {
  const macros = new Map(identityScope(names).macros).set("sticker_tool", value(STICKER_TOOL));
  for (const tool of known) if (tool.macro) macros.set(tool.macro.toLowerCase(), value(tool.name));
  return {
    macros,
    test: (condition) =>
      /^tool:/i.test(condition) ? offered.includes(condition.slice(5).trim()) : undefined,
  };
}

/** Options are parted by `::`, or by commas where there is no `::`. */
export function randomScope(random: () => number): MacroScope {
  const choose: Macro = (args) => {
    const [only] = args;
    const options =
      only && args.length === 1
        ? only()
            .split(",")
            .map((option) => () => option)
        : args;
    return options[Math.floor(random() * options.length)]?.().trim();
  };
  return { macros: new Map([["random", choose]]) };
}
