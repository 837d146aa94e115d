import { exampleBlocks, exampleTurns } from "../card/parse-examples.ts";
import { type Draft, draft, mergeSources } from "../item.ts";
import type { ContextTag } from "../layout.ts";
import type { ActiveLore } from "../lore/lore-types.ts";
import type { Scene } from "../scene.ts";
import { expandLore, isCached, wholeDepth, withMentions } from "./authored.ts";

/** Where there is no note to stand beside. */
const NOTE_DEPTH = 4;

/** The others go among the examples, or to an outlet. */
const EXACT_TAGS: Partial<Record<ActiveLore["position"], ContextTag>> = {
  before: "LORE_BEFORE",
  after: "LORE_AFTER",
  "above-note": "LORE_ABOVE_NOTE",
  "below-note": "LORE_BELOW_NOTE",
  depth: "LORE_INSERT",
};

/** One item an entry, so that a tight budget drops the last entries and not all of them. */
export function lorebook(scene: Scene): Draft[] {
  const chosen = (scene.input.lore ?? []).flatMap(({ id, text, alwaysOn }) => {
    const tag = alwaysOn ? "LORE_ALWAYS_ON" : "LORE_ACTIVATED";
    return loreItem(scene, tag, text, isCached(tag), { key: `lore:${id}` });
  });
  return [...chosen, ...scene.lore.active.flatMap((entry) => fromBook(scene, entry))];
}

function fromBook(scene: Scene, entry: ActiveLore): Draft[] {
  const { position, steady, text } = entry;
  const details = loreDetails(scene, entry);
  if (position === "outlet") return [];
  if (!scene.lore.exact) {
    const isExample = position === "before-examples" || position === "after-examples";
    const source = isExample ? asExamples(scene, text, steady) : text;
    return loreItem(scene, steady ? "LORE_ALWAYS_ON" : "LORE_ACTIVATED", source, steady, details);
  }

  const tag = EXACT_TAGS[position];
  if (!tag) return [];
  if (isCached(tag)) return loreItem(scene, tag, text, steady, { ...details, joinKey: tag });
  const note = [scene.input.channelNote, scene.input.serverNote].find((saved) => saved?.text.trim());
  const { depth, role } =
    position === "depth" ? entry : { depth: note?.depth ?? NOTE_DEPTH, role: "system" as const };
  return loreItem(scene, tag, text, false, {
    ...details,
    depth: wholeDepth(depth),
    role,
    joinKey: `lore:${depth}`,
  });
}

/** Away from the examples, dialogue needs a heading or it would pass for something that was said. */
function asExamples(scene: Scene, source: string, cached: boolean): string {
  const { char, user } = scene.macros.names(cached);
  const turns = exampleTurns(expandLore(scene, source, cached).text, user, [char, scene.input.persona.name]);
  if (!/<START>/i.test(source) && turns.every(({ role }) => role === "system")) return source;
  return exampleBlocks(source)
    .map((block) => `An example of how {{char}} talks. It did not really happen:\n${block}`)
    .join("\n\n");
}

export function loreDetails({ lore }: Scene, { key, steady }: ActiveLore): Partial<Draft> {
  const label = lore.titles.get(key);
  return { key: `lore:${key}`, loreKeys: [key], ...(label && { label }), ...(!steady && { volatile: true }) };
}

function loreItem(
  scene: Scene,
  tag: ContextTag,
  source: string,
  cached: boolean,
  details: Partial<Draft>,
): Draft[] {
  const expanded = expandLore(scene, source, cached);
  const text = withMentions(scene, expanded.text).trim().toWellFormed();
  return text ? [draft(tag, text, { sources: mergeSources([expanded.sources]), ...details })] : [];
}
