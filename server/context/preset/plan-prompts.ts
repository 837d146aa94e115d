import type { Generation } from "../imported-fields.ts";
import { type Preset, type PresetPrompt, presetPromptSchema } from "./preset-schema.ts";

export interface Step {
  prompt: PresetPrompt;
  /** Unique, even where a preset repeats an id. */
  key: string;
  place: "before" | "in-chat" | "after";
  /** It is switched on, and this kind of generation triggers it. */
  active: boolean;
  /** The preset has no prompt of this id at all, so one was supplied. */
  standIn: boolean;
}

const standIn = (id: string) => presetPromptSchema.parse({ id });
const HISTORY = standIn("chatHistory");
const ABOVE_HISTORY = [
  "main",
  "worldInfoBefore",
  "charDescription",
  "charPersonality",
  "scenario",
  "worldInfoAfter",
  "dialogueExamples",
].map(standIn);
const STAND_INS = new Set([...ABOVE_HISTORY, HISTORY]);

/**
 * The prompts in order, with exactly one `chatHistory`. To switch a marker off is a choice, but hand-written
 * presets simply leave them out, so a missing one is supplied, above the examples and the history. A supplied
 * `main` only anchors the server's knowledge.
 */
export function planPrompts(preset: Preset, generation: Generation): Step[] {
  const isActive = ({ enabled, triggers }: PresetPrompt) =>
    enabled && (triggers.length === 0 || triggers.includes(generation));
  const histories = preset.prompts.filter(({ id }) => id === HISTORY.id);
  const history = histories.find(isActive) ?? histories[0] ?? HISTORY;
  const prompts = preset.prompts.filter((prompt) => prompt.id !== HISTORY.id || prompt === history);
  const ids = new Set(prompts.map(({ id }) => id));

  if (history === HISTORY) {
    const postHistory = prompts.findIndex(({ id }) => id === "jailbreak");
    prompts.splice(postHistory === -1 ? prompts.length : postHistory, 0, HISTORY);
  }
  const dialogue = prompts.findIndex(
    (prompt) => prompt === history || (prompt.id === "dialogueExamples" && isActive(prompt)),
  );
  prompts.splice(dialogue, 0, ...ABOVE_HISTORY.filter(({ id }) => !ids.has(id)));

  const historyIndex = prompts.indexOf(history);
  const seen = new Set<string>();
  return prompts.map((prompt, index) => {
    const key = seen.has(prompt.id) ? `preset#${index}:${prompt.id}` : `preset:${prompt.id}`;
    seen.add(prompt.id);
    const inChat = prompt.inChat && prompt !== history && prompt.id !== "dialogueExamples";
    const place = inChat ? "in-chat" : index > historyIndex ? "after" : "before";
    return { prompt, key, place, active: isActive(prompt), standIn: STAND_INS.has(prompt) };
  });
}
