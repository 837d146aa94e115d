import { argumentCount, type MacroCall, type MacroNode } from "./macro-node.ts";

/** With more arguments than this, the call is complete and waits for no body. */
const ARGUMENTS_BEFORE_BODY = new Map([
  ...["if", "setvar", "addvar", "setglobalvar", "addglobalvar"].map((name) => [name, 1] as const),
  ...["//", "comment", "reverse", "trim"].map((name) => [name, 0] as const),
]);

/** Gives each `{{/name}}` to the nearest `{{name}}` before it. One without the other stays as it is. */
export function pairScopes(nodes: MacroNode[], source: string): MacroNode[] {
  if (!nodes.some((node) => typeof node !== "string" && closes(node))) return nodes;
  const paired: MacroNode[] = [];
  const waiting = new Map<string, { call: MacroCall; index: number }[]>();

  for (const node of nodes) {
    if (typeof node !== "string" && closes(node)) {
      const candidates = waiting.get(node.name.slice(1)) ?? [];
      let opener = candidates.pop();
      // One that has since become part of another's body is out of reach.
      while (opener && paired[opener.index] !== opener.call) opener = candidates.pop();
      if (opener) {
        const closer = source.slice(node.start, node.end);
        opener.call.body = { nodes: paired.splice(opener.index + 1), closer };
        opener.call.end = node.end;
        continue;
      }
    } else if (typeof node !== "string" && takesBody(node)) {
      const candidates = waiting.get(node.name) ?? [];
      candidates.push({ call: node, index: paired.length });
      waiting.set(node.name, candidates);
    }
    paired.push(node);
  }
  return paired;
}

const closes = ({ name }: MacroCall) => name.startsWith("/") && name !== "//";

function takesBody(call: MacroCall): boolean {
  const most = ARGUMENTS_BEFORE_BODY.get(call.name) ?? Number.POSITIVE_INFINITY;
  return call.form === "double" && argumentCount(call) <= most;
}
