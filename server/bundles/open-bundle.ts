import type { ParsedFile } from "../formats/parsed-file.ts";
import { type FileSummary, inWords, summarise } from "../formats/summarise.ts";
import type { Bundle } from "./bundle-schema.ts";
import { checkBundle } from "./check-bundle.ts";

/** Checks a server's configuration, and says what it holds in the way that `summarise` does for other files. */
export function openBundle(parsed: Extract<ParsedFile, { kind: "configuration" }>) {
  const { bundle, notes } = checkBundle(parsed);
  const { personas, presets, lorebooks, channels } = bundle;
  const scripts = [...personas.map(({ card }) => card), ...presets.map(({ preset }) => preset)].flatMap(
    ({ regexScripts }) => regexScripts,
  );
  const counts = {
    personas: personas.length,
    presets: presets.length,
    lorebooks: lorebooks.length,
    expressions: bundle.expressions.length,
    prompts: presets.reduce((sum, { preset }) => sum + preset.prompts.length, 0),
    loreEntries: lorebooks.reduce((sum, { entries }) => sum + entries.length, 0),
    regexScripts: scripts.length,
  };
  const settings = [bundle.settings, ...channels.map((channel) => channel.settings)].flatMap(({ values }) =>
    Object.keys(values),
  );
  const summary: FileSummary = {
    ...summarise(parsed),
    ...counts,
    contents: [
      inWords(counts.personas, "persona"),
      inWords(counts.presets, "preset"),
      inWords(counts.lorebooks, "lorebook"),
      inWords(counts.loreEntries, "lore entry", "lore entries"),
      inWords(counts.expressions, "custom expression"),
      inWords(bundle.labels.length, "sticker or emoji label"),
      inWords(settings.length + inheritedCount(bundle), "setting"),
      inWords(bundle.toolRules.length, "tool rule"),
      inWords(bundle.limits.length, "limit"),
      inWords(bundle.prompts.length, "recurring prompt"),
    ].filter(Boolean),
    scripts: scripts.map(({ id, name, enabled }) => ({ name: name || id, enabled })),
    notes: [...parsed.notes, ...notes],
  };
  return { bundle, summary };
}

const inheritedCount = ({ inherited, settings }: Bundle) =>
  Object.keys(inherited).filter((key) => !(key in settings.values)).length;
