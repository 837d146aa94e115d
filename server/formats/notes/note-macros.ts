import { MACRO_HELP } from "../../context/macros/macro-help.ts";
import { macroNamesIn } from "../../context/macros/macro-names.ts";
import { listOf, type Report } from "../report.ts";

const KNOWN = new Set(MACRO_HELP.flatMap(({ names }) => names));
const IDENTITY = new Set(MACRO_HELP.flatMap(({ names, identity }) => (identity ? names : [])));

function macrosBeyond(allowed: Set<string>, texts: string[]): string {
  const used = texts.filter((text) => text.includes("{{")).flatMap(macroNamesIn);
  return listOf(used.filter((name) => !allowed.has(name)).map((name) => `{{${name}}}`));
}

export function notePromptMacros(texts: string[], report: Report) {
  const unknown = macrosBeyond(KNOWN, texts);
  if (unknown) report.unsupported(`Unknown macros reach the model as they are written: ${unknown}.`);
  noteTemplates(texts, report);
}

export function noteLoreMacros(texts: string[], report: Report) {
  const others = macrosBeyond(IDENTITY, texts);
  if (others) {
    report.unsupported(
      `Lore resolves only identity macros, such as {{char}} and {{user}}. These stay as they are written: ${others}.`,
    );
  }
  noteTemplates(texts, report);
}

function noteTemplates(texts: string[], report: Report) {
  if (texts.some((text) => text.includes("<%") && text.includes("%>"))) {
    report.unsupported("Template code between <% and %> never runs. It reaches the model as it is written.");
  }
}
