import { TroupeError } from "../errors.ts";
import type { JsonObject } from "./fields/json.ts";

export const WHAT_FITS =
  "Troupe imports character cards, chat-completion presets, lorebooks, chat logs, TomoriBot memories and its own server configurations.";

const CHAT_MODELS = "Troupe talks to chat models, so export a Chat Completion preset instead.";
const BACKUPS = /^(workspace|server|personal)_(config|settings)$/;

/** Files that people mistake for ones that fit, each with keys that it always has. */
const KNOWN: [keys: string[], what: string, remedy: string][] = [
  [["input_sequence"], "an instruct template", CHAT_MODELS],
  [["output_sequence"], "an instruct template", CHAT_MODELS],
  [["story_string"], "a context template", CHAT_MODELS],
  [["temp"], "a text-completion preset", CHAT_MODELS],
  [["rep_pen"], "a text-completion preset", CHAT_MODELS],
  [["tail_free_sampling"], "a NovelAI text-completion preset", CHAT_MODELS],
  [["prefix", "suffix", "separator"], "a reasoning template", "Troupe finds reasoning in a reply by itself."],
  [["name", "content"], "a system prompt", "Paste its text into a preset, or into the server's settings."],
  [["instruct"], "a combined export of text-completion settings, with an instruct template", CHAT_MODELS],
  [["context", "sysprompt"], "a combined export of text-completion settings", CHAT_MODELS],
  [["preset", "context"], "a combined export of text-completion settings", CHAT_MODELS],
  [["findRegex"], "a regex script", "Add it to a preset or a persona, under Regex scripts."],
  [["qrList"], "a set of quick replies", WHAT_FITS],
  [["main_text_color"], "a SillyTavern theme", WHAT_FITS],
  [["persona_descriptions"], "a backup of SillyTavern's user personas", WHAT_FITS],
];

/** Throws if the file is of a kind that is known and does not fit. */
export function refuseKnownKinds(file: JsonObject) {
  if (typeof file.type === "string" && BACKUPS.test(file.type) && "data" in file) {
    throw new TroupeError(
      "invalid",
      "That is a TomoriBot backup of settings, which do not carry over. Export a persona or memories instead.",
    );
  }
  const [, what, remedy] = KNOWN.find(([keys]) => keys.every((key) => key in file)) ?? [];
  if (what) throw new TroupeError("invalid", `That is ${what}. ${remedy}`);
}
