import { TURNS_BELOW_SLOT } from "../../context/history/positions.ts";
import { turnsInPrefix } from "../../context/history/rewrite-history.ts";
import { macroNamesIn } from "../../context/macros/macro-names.ts";
import { planPrompts } from "../../context/preset/plan-prompts.ts";
import type { Preset } from "../../context/preset/preset-schema.ts";
import { listOf, type Report } from "../report.ts";
import { isMarker } from "./preset-fields.ts";

/** `{{date}}` and its like are not among them: they hold for a day, which is longer than a cache lives. */
const CHANGING = new Set([
  ...["random", "roll", "time", "isotime", "datetimeformat", "idleduration", "idle_duration"],
  ...["lastmessage", "lastchatmessage", "lastusermessage", "lastcharmessage", "lastmessageid", "input"],
]);

/** Warns of what in a preset makes every reply pay for the whole prompt again. */
export function noteCache(preset: Preset, report: Report) {
  const warn = (what: string, culprits: { name: string; id: string }[], remedy: string) => {
    const names = listOf(culprits.map(({ name, id }) => `“${name || id}”`));
    if (names)
      report.changed(`${what} defeat the prompt cache, so replies can cost more: ${names}. ${remedy}`);
  };
  const above = planPrompts(preset, "normal")
    .filter(({ active, place, prompt }) => active && place === "before" && !isMarker(prompt.id))
    .map(({ prompt }) => prompt);
  warn(
    "Random, time or last-message macros above the history",
    above.filter(({ content }) => macroNamesIn(content).some((name) => CHANGING.has(name))),
    `To avoid that, move them into the history at a depth of ${TURNS_BELOW_SLOT} or less.`,
  );
  warn(
    "Regex scripts that rewrite messages as they grow older",
    preset.regexScripts.filter((script) => script.enabled && script.promptOnly && turnsInPrefix(script)),
    "To avoid that, remove their depth limits.",
  );
}
