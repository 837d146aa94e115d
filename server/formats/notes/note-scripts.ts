import { patternProblem } from "../../context/regex/pattern.ts";
import type { RegexScript } from "../../context/regex/regex-schema.ts";
import { type JsonObject, objectOr } from "../fields/json.ts";
import { listOf, type Report } from "../report.ts";

const isValid = ({ find, macros }: RegexScript) =>
  find !== "" && !patternProblem(macros === "literal" ? find : find.replace(/\{\{[^{}]*\}\}/g, "x"));

const FAULTS: [applies: (script: RegexScript) => boolean, text: string][] = [
  [(script) => !isValid(script), "Regex scripts whose pattern is empty or invalid do nothing"],
  [
    ({ placements }) => placements.every((place) => place === "command" || place === "reasoning"),
    "Regex scripts that act on neither messages nor lore have no effect",
  ],
  [
    ({ displayOnly, replace }) => displayOnly && replace.trim() !== "",
    "Display scripts that only remove text apply on Discord too. These add text, so they show in the web chat and are skipped on Discord",
  ],
];

const CODE_EXTENSIONS = [
  "tavern_helper",
  "TavernHelper_scripts",
  "risuai.triggerscript",
  "risuai.customScripts",
];

const holdsText = (value: unknown): boolean =>
  typeof value === "object" && value !== null
    ? Object.values(value).some(holdsText)
    : typeof value === "string" && !["", "scripts", "variables"].includes(value);

/** `owner` is what is left of the card's data or of the preset. */
export function noteScripts(scripts: RegexScript[], owner: JsonObject, report: Report) {
  let remaining = scripts.filter(({ enabled }) => enabled);
  for (const [applies, text] of FAULTS) {
    const affected = new Set(remaining.filter(applies));
    remaining = remaining.filter((script) => !affected.has(script));
    const names = listOf([...affected].map(({ name, id }) => `“${name || id}”`));
    if (names) report.unsupported(`${text}: ${names}.`);
  }

  const code = CODE_EXTENSIONS.filter((path) =>
    holdsText(path.split(".").reduce((value, key) => objectOr(value)[key], owner.extensions)),
  );
  if (code.length > 0) {
    report.unsupported(`Scripts for other programs are kept for export, and never run: ${listOf(code)}.`);
  }
}
