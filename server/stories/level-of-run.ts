import type { RunSetting } from "../runs/load-run-setting.ts";
import { levelIn } from "./storyline-schema.ts";

/** The level that a run plays. Null unless its persona's story is the one being played there. */
export function levelOfRun({ conversation, persona: { id, storyline }, storedLevel }: RunSetting) {
  return storyline && conversation.storyPersonaId === id ? levelIn(storyline, storedLevel) : null;
}

/** A level is being played or hinted at, so whatever the persona thinks would give it away. */
export const keepsSecrets = (setting: RunSetting) =>
  setting.conversation.laneOf !== null || Boolean(levelOfRun(setting));
