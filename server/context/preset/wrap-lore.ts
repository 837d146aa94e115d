import { type Draft, mergeSources } from "../item.ts";
import type { Scene } from "../scene.ts";

const PLACEHOLDER = "{0}";

/** Puts a block of lore into the preset's format. A wrapped block is one item, so that no cut leaves it open. */
export function wrapLore(scene: Scene, entries: readonly Draft[], cached: boolean): Draft[] {
  const [first] = entries;
  const source = scene.preset?.formats.lore.trim();
  if (!first) return [];
  if (!source || source === PLACEHOLDER) return entries.map((item) => ({ ...item, joinKey: first.key }));

  const format = scene.macros.expand(source, { cached });
  const lore = entries.map((item) => item.text).join("\n");
  // A format that forgets the placeholder becomes a heading, and one that repeats it gets the lore once.
  const at = format.text.indexOf(PLACEHOLDER);
  const text =
    at === -1
      ? `${format.text}\n${lore}`
      : format.text.slice(0, at) + lore + format.text.slice(at + PLACEHOLDER.length);
  const { label: _, ...shared } = first;
  return [
    {
      ...(entries.length === 1 ? first : shared),
      text: text.trim(),
      sources: mergeSources([format.sources, ...entries.map((item) => item.sources)]),
      loreKeys: entries.flatMap((item) => item.loreKeys ?? []),
      ...((format.volatile || entries.some((item) => item.volatile)) && { volatile: true }),
      ...(format.random && { randomised: true }),
    },
  ];
}
