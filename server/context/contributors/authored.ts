import { type Draft, draft } from "../item.ts";
import { type ContextTag, layoutOf } from "../layout.ts";
import { expandMacros, type MacroScope } from "../macros/expand-macros.ts";
import { identityScope, type Names, promptScope } from "../macros/scopes.ts";
import type { Scene } from "../scene.ts";
import { ANY_USER } from "../text/cast.ts";
import { nameMentions } from "../text/name-mentions.ts";

/** An item from a prompt that someone wrote. Its random macros wait for the last pass. */
export function prompt(
  scene: Scene,
  tag: ContextTag,
  source: string | null | undefined,
  details?: Partial<Draft>,
): Draft[] {
  if (!source) return [];
  const offered = scene.tools.map((tool) => tool.name);
  const scope = promptScope(namesFor(scene, tag), scene.input.tools ?? [], offered);
  return authored(scene, tag, source, scope, { template: true, ...details });
}

/** An item from lore, which gets identity macros only. */
export function lore(scene: Scene, tag: ContextTag, source: string, details: Partial<Draft>): Draft[] {
  return authored(scene, tag, source, identityScope(namesFor(scene, tag)), details);
}

function authored(
  scene: Scene,
  tag: ContextTag,
  source: string,
  scope: MacroScope,
  details: Partial<Draft>,
): Draft[] {
  const text = withMentions(scene, expandMacros(source, scope)).trim().toWellFormed();
  const named = /\{\s*user\b/i.test(source) ? userFor(scene, tag) : undefined;
  const sources = { messageIds: [], personIds: named ? [named.id] : [] };
  return text ? [draft(tag, text, { sources, ...details })] : [];
}

export function namesFor(scene: Scene, tag: ContextTag): Names {
  const user = userFor(scene, tag);
  return { char: scene.input.persona.name, user: user ? scene.cast.nameOf(user) : ANY_USER };
}

/** In a group, `{{user}}` changes with every speaker, so the blocks that get cached name nobody. */
function userFor(scene: Scene, tag: ContextTag): Scene["user"] {
  const { zone, positional } = layoutOf(tag);
  const cached = !positional && zone !== "tail-slot" && zone !== "directives";
  return cached && scene.isGroup ? undefined : scene.user;
}

export function withMentions(scene: Scene, text: string): string {
  return nameMentions(text, scene.input.mentions, scene.cast, scene.input.persona.name);
}

export function wholeDepth(depth: number): number {
  return Math.max(0, Math.floor(depth)) || 0;
}
