import { bookEntrySchema, type Lorebook, type Preset, presetSchema } from "../../server/context/index.ts";
import { MARKERS } from "../../server/context/preset/preset-schema.ts";
import { seededRandom } from "../../server/context/seeded-random.ts";
import { prose } from "./group-chat.ts";

/** Every prompt is on and has five to nine macros, of the kinds that large community presets rely on. */
export function largePreset(size: number): Preset {
  const random = seededRandom(2);
  const words = (count: number) => prose(count, random);
  const texts = [
    (n: number) =>
      `{{// ${words(30)}}}{{trim}}\n{{setvar::rule${n}::{{char}} ${words(50)}}}{{.on${n} = true}}{{trim}}`,
    (n: number) =>
      `{{// ${words(15)}}}{{trim}}\n{{if .on${n - 1}}}\n  {{getvar::rule${n - 1}}}\n{{else}}${words(10)}{{/if}}`,
    () =>
      `{{// ${words(20)}}}{{trim}}\n{{char}} ${words(40)} {{user}} {{pick::${words(4)}::{{char}} ${words(4)}}}`,
    () =>
      `{{// ${words(20)}}}{{trim}}\n${words(40)} {{random::${words(3)}::${words(3)}}} {{roll::1d6}} {{addvar::count::1}}`,
  ];
  const written = Array.from({ length: size - MARKERS.length }, (_, index) => ({
    id: index === 0 ? "main" : `prompt-${index}`,
    name: `Prompt ${index}`,
    content: texts[index % texts.length]?.(index),
    inChat: index % 20 === 19,
    depth: index % 3,
  }));
  return presetSchema.parse({
    prompts: [...written.slice(0, -20), ...MARKERS.map((id) => ({ id })), ...written.slice(-20)],
    formats: { lore: "<lore>\n{0}\n</lore>", newGroupChat: "A chat with {{group}} begins." },
    squash: true,
    regexScripts: [
      { find: "/\\blol\\b/gi", replace: "ha", placements: ["user", "persona"], promptOnly: true },
    ],
  });
}

/** The chat names one entry in 25. One in 50 is Always On, one in 50 has a pattern, and one in 10 names another. */
export function largeBook(size: number): Lorebook {
  const random = seededRandom(3);
  const entries = Array.from({ length: size }, (_, index) =>
    bookEntrySchema.parse({
      id: String(index),
      title: `Entry ${index}`,
      keys: [`place${index}`, `old road ${index}x`, ...(index % 50 === 7 ? [`/relic-?${index}\\b/i`] : [])],
      secondaryKeys: index % 7 === 0 ? ["dragon", "boss", "map"] : [],
      content: `{{char}} knows: ${prose(60, random)} ${index % 10 === 0 ? `place${index + 1}` : ""}`,
      alwaysOn: index % 50 === 3,
      position: (["before", "after", "depth"] as const)[index % 3],
      order: index % 200,
      sticky: index % 9 === 0 ? 3 : 0,
    }),
  );
  return { id: "book", name: "Book", attachedTo: "server", entries };
}
