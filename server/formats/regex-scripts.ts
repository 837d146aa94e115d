import { type RegexScript, regexScriptSchema } from "../context/regex/regex-schema.ts";
import * as codec from "./fields/codecs.ts";
import {
  complete,
  type FieldMap,
  objectsOf,
  putFields,
  take,
  takeFields,
  uniqueIds,
} from "./fields/field-map.ts";
import type { JsonObject } from "./fields/json.ts";
import type { Report } from "./report.ts";

export const SCRIPTS_PATH = "extensions.regex_scripts";
const MAX_SCRIPTS = 1000;

/** Older files say "no limit" with -1. */
const depthLimit: codec.Codec<number | null> = {
  read: (value) => ((codec.number.read(value) ?? 0) < 0 ? null : codec.count.read(value)),
  write: (value) => value,
};

const SCRIPT: FieldMap<RegexScript> = {
  id: [codec.text, "id"],
  name: [codec.text, "scriptName"],
  find: [codec.exactText, "findRegex"],
  replace: [codec.text, "replaceString"],
  trim: [codec.texts, "trimStrings"],
  placements: [
    codec.listOfValues(codec.choice({ user: [1], persona: [2], command: [3], lore: [5], reasoning: [6] })),
    "placement",
  ],
  enabled: [codec.invertedFlag, "disabled"],
  displayOnly: [codec.flag, "markdownOnly"],
  promptOnly: [codec.flag, "promptOnly"],
  runOnEdit: [codec.flag, "runOnEdit"],
  macros: [codec.choice({ literal: [0, false], expand: [1, true], escape: [2] }), "substituteRegex"],
  minDepth: [depthLimit, "minDepth"],
  maxDepth: [depthLimit, "maxDepth"],
};

/** Cards and presets keep their scripts in the same place. */
export function takeScripts(owner: JsonObject, report: Report): RegexScript[] {
  const unique = uniqueIds();
  return objectsOf(take(owner, SCRIPTS_PATH), MAX_SCRIPTS, "regex scripts", report).map((extra, index) => {
    const fields = takeFields(extra, SCRIPT, report);
    const id = unique(fields.id || `script-${index + 1}`);
    return complete(regexScriptSchema, { ...fields, id, extra }, `regex script ${index + 1}`);
  });
}

export const writeScripts = (scripts: RegexScript[]) =>
  scripts.length > 0 ? scripts.map((script) => putFields(script.extra, SCRIPT, script)) : undefined;
