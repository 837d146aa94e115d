import { expandIdentity } from "../macros/expand-identity.ts";
import { runScripts } from "../regex/run-scripts.ts";
import type { Candidate } from "./compile-book.ts";
import { isSteady } from "./conditions.ts";
import type { ActiveLore, LoreInput, LoreWorld } from "./lore-types.ts";
import { entryKey } from "./timers.ts";

/** Where each entry that fired belongs, and its text after the regex scripts. */
export function placeEntries(fired: readonly Candidate[], input: LoreInput, world: LoreWorld) {
  const placed = new Map(fired.map((candidate) => [candidate, place(candidate, input.messages.length)]));
  const lore = [...placed.values()];
  const { texts } = runScripts(
    [...input.regexScripts],
    lore.map(({ text, position, depth }) => ({
      text,
      placement: "lore",
      depth: position === "depth" ? depth : undefined,
    })),
    "prompt",
    // `{{user}}` stays for the prompt to resolve, which names nobody in the cached blocks of a group.
    {
      expand: (text) => expandIdentity(text, { char: input.names.char, user: "{{user}}" }),
      budget: world.regexBudget,
    },
  );
  for (const [index, entry] of lore.entries()) entry.text = texts[index] ?? entry.text;
  return placed;
}

function place({ book, compiled }: Candidate, messages: number): ActiveLore {
  const { entry, decorators, text } = compiled;
  const fromOldest = decorators.reverseDepth;
  const depth =
    decorators.depth ?? (fromOldest === undefined ? undefined : Math.max(0, messages - fromOldest));
  return {
    key: entryKey(book.id, entry.id),
    text,
    steady: isSteady(compiled),
    position: decorators.position ?? (depth === undefined ? entry.position : "depth"),
    depth: depth ?? entry.depth,
    role: decorators.role ?? entry.role,
    outlet: entry.outlet,
    order: entry.order,
  };
}
