import { countTokens } from "../context/count-tokens.ts";
import { readDecorators } from "../context/lore/decorators.ts";
import { readKeys } from "../context/lore/lore-keys.ts";
import { inQuotes } from "../context/lore/phrases.ts";
import { MACRO_HELP } from "../context/macros/macro-help.ts";
import { macroNamesIn } from "../context/macros/macro-names.ts";
import type { EntryFields } from "./lorebook-schema.ts";

const IDENTITY_MACROS = new Set(MACRO_HELP.flatMap(({ names, identity }) => (identity ? names : [])));
const LOOKS_LIKE_A_PATTERN = /^\/.+\/[a-z]*$/is;
const MAX_NAMED = 5;

/** What an entry costs, and what in it will not work as its author may expect. */
export function reviewEntry(entry: EntryFields) {
  const { decorators, ignored, text } = readDecorators(entry.content);
  const keys = readKeys([...entry.keys, ...entry.secondaryKeys]);
  const broken = keys
    .filter(({ written, kind }) => kind !== "pattern" && LOOKS_LIKE_A_PATTERN.test(written))
    .map(({ written }) => inQuotes(written));
  const macros = [
    ...new Set([text, ...keys.map(({ written }) => written)].flatMap((part) => macroNamesIn(part))),
  ]
    .filter((name) => !IDENTITY_MACROS.has(name))
    .map((name) => `{{${name}}}`);
  const keyless = !entry.alwaysOn && !decorators.activate && entry.keys.every((key) => !key.trim());

  const warnings = [
    broken.length > 0 &&
      `Not a valid regular expression, so it is searched for as plain text: ${some(broken)}. Check its brackets and flags, and write a slash inside it as \\/.`,
    macros.length > 0 &&
      `Lore fills in names only, such as {{char}} and {{user}}. These stay as written: ${some(macros)}.`,
    ignored.length > 0 &&
      `These lines are removed and have no effect: ${some(ignored.map((name) => `@@${name}`))}.`,
    keyless &&
      text.trim() !== "" &&
      entry.enabled &&
      "It has no keys, so it never fires. Add one, or turn on Always on.",
    entry.position === "outlet" && !entry.outlet.trim() && "Its outlet has no name, so it goes nowhere.",
  ];
  return { tokens: countTokens(text), warnings: warnings.filter((warning) => warning !== false) };
}

function some(names: string[]) {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}
