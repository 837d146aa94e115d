import type { Draft } from "../item.ts";
import { digest } from "../text/digest.ts";
import { expandMacros } from "./expand-macros.ts";
import { randomScope } from "./scopes.ts";

/** The last pass, over what a preset function returns. Only templates take part, so lore, messages and retrieved text stay as they are. */
export function resolveRandom(items: readonly Draft[], random: () => number): Draft[] {
  const scope = randomScope(random);
  return items.map((item) => {
    if (!item.template) return item;
    const text = expandMacros(item.text, scope);
    return text === item.text ? item : { ...item, text, randomised: true, templateDigest: digest(item.text) };
  });
}
