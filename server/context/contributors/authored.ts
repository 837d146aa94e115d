import { type Draft, draft } from "../item.ts";
import { type ContextTag, layoutOf } from "../layout.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import { identityScope, type Names, promptScope } from "../macros/scopes.ts";
import type { Scene } from "../scene.ts";
import { nameMentions } from "../text/name-mentions.ts";

export const ANY_USER = "User";

/**
 * In a group, `{{user}}` changes with every speaker. So the blocks that get cached say "User", and the clock
 * line tells who that is now.
 */
export function namesFor(scene: Scene, tag: ContextTag): Names {
  const { zone, positional } = layoutOf(tag);
  const cached = !positional && zone !== "tail-slot" && zone !== "directives";
  const user = cached && scene.isGroup ? undefined : scene.user;
  return { char: scene.input.persona.name, user: user ? scene.cast.nameOf(user) : ANY_USER };
}

/** An item from a prompt that someone wrote. Its random macros wait for the last pass. */
export function prompt(
  scene: Scene,
  tag: ContextTag,
  text: string | null | undefined,
  details?: Partial<Draft>,
): Draft[] {
  if (!text?.trim()) return [];
  const offered = scene.tools.map((tool) => tool.name);
  const scope = promptScope(namesFor(scene, tag), scene.input.tools ?? [], offered);
  return authored(scene, tag, expandMacros(text, scope), { template: true, ...details });
}

/** An item from lore, which gets identity macros only. */
export function lore(scene: Scene, tag: ContextTag, text: string, details: Partial<Draft>): Draft[] {
  return authored(scene, tag, expandMacros(text, identityScope(namesFor(scene, tag))), details);
}

export function withMentions(scene: Scene, text: string): string {
  return nameMentions(text, scene.input.mentions, scene.cast, scene.input.persona.name);
}

function authored(scene: Scene, tag: ContextTag, expanded: string, details: Partial<Draft>): Draft[] {
  const text = withMentions(scene, expanded).trim().toWellFormed();
  const { user } = scene;
  const personIds = user && text.includes(scene.cast.nameOf(user)) ? [user.id] : [];
  return text ? [draft(tag, text, { sources: { messageIds: [], personIds }, ...details })] : [];
}

export function wholeDepth(depth: number): number {
  return Math.max(0, Math.floor(depth)) || 0;
}
