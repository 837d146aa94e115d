import { type MacroCall, type MacroNode, parseMacros } from "./parse-macros.ts";

/**
 * Arguments are expanded only when asked for. What a macro returns is never expanded again, and undefined
 * leaves the call as it was written.
 */
export type Macro = (args: (() => string)[]) => string | undefined;

export interface MacroScope {
  macros: ReadonlyMap<string, Macro>;
  /** Decides `{{if …}}`. Undefined leaves the whole block as it was written. */
  test?: (condition: string) => boolean | undefined;
}

const MAX_OUTPUT = 1_000_000;

/** Expands what the scope knows and leaves the rest as written, for another pass or for the model. */
export function expandMacros(source: string, scope: MacroScope): string {
  return source.includes("{") ? expand(parseMacros(source), scope) : source;
}

function expand(nodes: readonly MacroNode[], scope: MacroScope): string {
  const branches: { holds: boolean | undefined; outerVisible: boolean }[] = [];
  let visible = true;
  let output = "";

  for (const node of nodes) {
    const keyword = typeof node !== "string" && node.closing === "}}" ? node.name : null;
    let branch = branches.at(-1);
    if (keyword === "if" && typeof node !== "string") {
      branch = { holds: scope.test?.(argumentsOf(node, scope).trim()), outerVisible: visible };
      branches.push(branch);
    } else if (keyword === "else" && branch?.holds !== undefined) {
      branch.holds = !branch.holds;
    } else if (keyword === "/if") {
      branches.pop();
    }

    if (branch?.holds !== undefined && (keyword === "if" || keyword === "else" || keyword === "/if")) {
      visible = branch.outerVisible && (keyword === "/if" || branch.holds);
    } else if (visible) {
      output += typeof node === "string" ? node : call(node, scope);
      if (output.length > MAX_OUTPUT) return output.slice(0, MAX_OUTPUT);
    }
  }
  return output;
}

function call(node: MacroCall, scope: MacroScope): string {
  const macro = node.closing ? scope.macros.get(node.name) : undefined;
  const hasArguments = node.args.length > 1 || node.args[0]?.length !== 0;
  const value = macro?.(hasArguments ? node.args.map((arg) => () => expand(arg, scope)) : []);
  return value ?? node.opening + argumentsOf(node, scope) + node.closing;
}

function argumentsOf(node: MacroCall, scope: MacroScope): string {
  return node.args.map((arg) => expand(arg, scope)).join("::");
}
