import { type Draft, draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import { asData } from "../text/as-data.ts";
import { prompt } from "./authored.ts";

const STOP = "You have been asked to stop. Acknowledge that in one short sentence, and do not go on.";
const IMPERSONATE =
  "For this one message you are not {{char}}. Write the next message of {{user}}, in their voice, as they would type it. Write only the message, without a name before it.";
const CONTINUE =
  "Your last message is not finished. Go on from exactly where it stops, and repeat none of it. Write only what comes next.";

export function directives(scene: Scene): Draft[] {
  const { input, preset, generation } = scene;
  const { guidance = [], manualPrompt, stopRequested, contentInstruction } = input;
  // Without some instruction the model would only write another reply, so an empty one of a preset's gives way.
  const either = (tag: Draft["tag"], presets: string | undefined, own: string) => {
    const worded = prompt(scene, tag, presets, { presetRole: true });
    return worded.length > 0 ? worded : prompt(scene, tag, own);
  };
  const nudges = generation === "continue" && (!preset?.continuePrefill || scene.begun);
  return [
    ...guidance.flatMap((text, index) => prompt(scene, "GUIDANCE", text, { key: `guidance:${index}` })),
    ...(preset ? [] : prompt(scene, "POST_HISTORY", input.persona.card?.postHistory)),
    // Someone typed this in a command, so it is no template.
    ...(manualPrompt?.trim() ? [draft("MANUAL_PROMPT", `For this reply: ${asData(manualPrompt)}`)] : []),
    ...(stopRequested ? prompt(scene, "STOP_REQUEST", STOP) : []),
    ...(generation === "impersonate"
      ? either("IMPERSONATION", preset?.formats.impersonation, IMPERSONATE)
      : []),
    ...(nudges ? either("CONTINUE", preset?.formats.continueNudge, CONTINUE) : []),
    ...(scene.conversation.ageRestricted ? prompt(scene, "CONTENT_INSTRUCTION", contentInstruction) : []),
  ];
}
