import type { RunSetting } from "../runs/load-run-setting.ts";
import { levelIn } from "./storyline-schema.ts";

/** The level that a run plays. Null unless its persona's story is the one being played there. */
export function levelOfRun({ conversation, persona: { id, storyline }, storedLevel }: RunSetting) {
  return storyline && conversation.storyPersonaId === id ? levelIn(storyline, storedLevel) : null;
}
