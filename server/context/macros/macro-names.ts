import type { MacroNode } from "./macro-node.ts";
import { parseMacros } from "./parse-macros.ts";

const SAME_AS: Record<string, string> = { ".": "getvar", $: "getglobalvar", time_utc: "time" };

/** The names of the `{{macros}}` in a text, known or not, in lower case. Those inside comments do not count. */
export function macroNamesIn(text: string): string[] {
  const names = new Set<string>();
  const pending: MacroNode[][] = [parseMacros(text)];
  for (const nodes of pending) {
    for (const node of nodes) {
      if (typeof node === "string") continue;
      const { name, form, args, body } = node;
      if (form === "double" && /^([^/]|\/\/$)/.test(name)) {
        names.add(Object.hasOwn(SAME_AS, name) ? (SAME_AS[name] ?? name) : name);
      }
      if (name === "//" || name === "comment") continue;
      for (const inner of body ? [...args, body.nodes] : args) pending.push(inner);
    }
  }
  return [...names];
}
