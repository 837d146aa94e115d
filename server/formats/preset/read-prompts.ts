import { type PresetPrompt, presetPromptSchema } from "../../context/preset/preset-schema.ts";
import * as codec from "../fields/codecs.ts";
import { complete, objectsOf, take, takeField, takeFields, uniqueIds } from "../fields/field-map.ts";
import type { JsonObject } from "../fields/json.ts";
import { listOf, type Report } from "../report.ts";
import { defaultPreset } from "./default-preset.ts";
import {
  CURRENT_ORDER,
  flagsOf,
  isMarker,
  OLDER_ORDER,
  ORDER_EXTRA,
  PROMPT,
  UNLISTED,
} from "./preset-fields.ts";

const MAX_PROMPTS = 5000;
const LEGACY_FIELDS = { main: "main_prompt", nsfw: "nsfw_prompt", jailbreak: "jailbreak_prompt" };

/** Joins a file's library of prompts and its order into one list. */
export function takePrompts(file: JsonObject, report: Report) {
  const library = takeLibrary(file, report);
  const promptsInFile = library.size;
  const builtIn = new Map(defaultPreset().prompts.map((prompt) => [prompt.id, prompt]));
  if (promptsInFile === 0) fillFromLegacy(file, builtIn, report);

  let order = takeOrder(file, report);
  if (!order) {
    if (promptsInFile > 0) report.changed("The file has no prompt order, so the default order is used.");
    order = [...builtIn.values()].map(({ id, enabled }) => ({ identifier: id, enabled }));
  }

  const listed = new Map<string, PresetPrompt>();
  const missing: string[] = [];
  for (const item of order) {
    const id = takeField(item, codec.text, "identifier", report) ?? "";
    const enabled = takeField(item, codec.flag, "enabled", report) ?? true;
    const prompt = library.get(id) ?? builtIn.get(id);
    if (!prompt) missing.push(id || "one without a name");
    if (!prompt || listed.has(id)) continue;
    const extra = Object.keys(item).length > 0 ? { ...prompt.extra, [ORDER_EXTRA]: item } : prompt.extra;
    listed.set(id, { ...prompt, enabled, extra });
  }
  if (missing.length > 0) report.changed(`The order names prompts that the file lacks: ${listOf(missing)}.`);

  const unlisted = [...library.values()]
    .filter(({ id }) => !listed.has(id))
    .map((prompt) => ({ ...prompt, enabled: false, extra: { ...prompt.extra, [UNLISTED]: true } }));
  if (unlisted.length > 0) {
    const names = listOf(unlisted.map(({ name, id }) => `“${name || id}”`));
    report.changed(`Prompts that are not in the order were put at the end, switched off: ${names}.`);
  }
  return { prompts: [...listed.values(), ...unlisted], promptsInFile };
}

function takeLibrary(file: JsonObject, report: Report) {
  const unique = uniqueIds();
  const library = new Map<string, PresetPrompt>();
  for (const [index, extra] of objectsOf(take(file, "prompts"), MAX_PROMPTS, "prompts", report).entries()) {
    const fields = takeFields(extra, PROMPT, report);
    const id = unique(fields.id || `prompt-${index + 1}`);
    if (codec.flag.read(extra.marker) && !isMarker(id) && !fields.content) {
      report.unsupported("The preset has slots that only an extension can fill. They stay empty.");
    }
    for (const [key, usual] of Object.entries(flagsOf(id))) {
      if ((codec.flag.read(extra[key]) ?? usual) === usual) delete extra[key];
    }
    library.set(id, complete(presetPromptSchema, { ...fields, id, extra }, `prompt ${index + 1}`));
  }
  return library;
}

function fillFromLegacy(file: JsonObject, builtIn: Map<string, PresetPrompt>, report: Report) {
  const filled = Object.entries(LEGACY_FIELDS).filter(([id, field]) => {
    const content = takeField(file, codec.text, field, report);
    if (content !== undefined)
      builtIn.set(id, complete(presetPromptSchema, { ...builtIn.get(id), content }, field));
    return content !== undefined;
  });
  report.changed(
    filled.length > 0
      ? "This is an older preset. Its texts were put into the default list of prompts."
      : "The file has settings but no prompts, so it gets the default ones.",
  );
}

/** Takes the order in use. The other lists stay in the file, for export. */
function takeOrder(file: JsonObject, report: Report): JsonObject[] | undefined {
  const lists = objectsOf(take(file, "prompt_order"), MAX_PROMPTS, "prompt orders", report);
  if (lists.some((item) => "identifier" in item)) return lists;

  const usable = lists.filter(({ order }) => Array.isArray(order) && order.length > 0);
  const withId = (id: number) => usable.find((list) => codec.number.read(list.character_id) === id);
  const current = withId(CURRENT_ORDER);
  const chosen = current ?? withId(OLDER_ORDER) ?? usable[0];
  if (chosen && !current)
    report.changed("The file lacks SillyTavern's current prompt order, so an older one is used.");

  const order = chosen && objectsOf(structuredClone(chosen.order), MAX_PROMPTS, "prompts", report);
  if (current) delete current.order;
  const kept = lists.filter((list) => list !== current || Object.keys(list).length > 1);
  if (kept.length > 0) file.prompt_order = kept;
  return order;
}
