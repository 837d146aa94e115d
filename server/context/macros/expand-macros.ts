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

/** An `{{if}}` that is still open. */
interface Branch {
  holds: boolean | undefined;
  outerVisible: boolean;
}

const MAX_OUTPUT = 1_000_000;

/** Expands what the scope knows and leaves the rest as written, for another pass or for the model. */
export function expandMacros(source: string, scope: MacroScope): string {
  return source.includes("{") ? expand(parseMacros(source), scope) : source;
}

function expand(nodes: readonly MacroNode[], scope: MacroScope): string {
  const branches: Branch[] = [];
  const unclosed = unclosedIfs(nodes);
  let output = "";

  for (const node of nodes) {
    const branch = branches.at(-1);
    const visible = !branch || (branch.outerVisible && branch.holds !== false);
    const decided = branch?.holds !== undefined;
    if (typeof node === "string") {
      if (visible) output += node;
    } else if (isKeyword(node, "if") && !unclosed.has(node)) {
      const condition = argumentsOf(node, scope);
      const holds = scope.test?.(condition.trim());
      branches.push({ holds, outerVisible: visible });
      if (visible && holds === undefined) output += node.opening + condition + node.closing;
    } else if (isKeyword(node, "else") && decided) {
      branch.holds = !branch.holds;
    } else if (isKeyword(node, "/if")) {
      branches.pop();
      if (visible && !decided) output += call(node, scope);
    } else if (visible) {
      output += call(node, scope);
    }
    if (output.length > MAX_OUTPUT) return output.slice(0, MAX_OUTPUT);
  }
  return output;
}

/** These stay as written, or a forgotten `{{/if}}` would hide the rest of the prompt. */
function unclosedIfs(nodes: readonly MacroNode[]): Set<MacroCall> {
  const open: MacroCall[] = [];
  for (const node of nodes) {
    if (typeof node === "string") continue;
    if (isKeyword(node, "if")) open.push(node);
    else if (isKeyword(node, "/if")) open.pop();
  }
  return new Set(open);
}

function isKeyword(node: MacroCall, name: string): boolean {
  return node.name === name && node.closing === "}}";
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
