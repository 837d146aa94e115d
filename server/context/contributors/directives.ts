import { type Draft, draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import { asData } from "../text/as-data.ts";
import { prompt } from "./authored.ts";

const STOP = "You have been asked to stop. Acknowledge that in one short sentence, and do not go on.";
const IMPERSONATE =
  "For this one message you are not {{char}}. Write the next message of {{user}}, in their voice, as they would type it. Write only the message, without a name before it.";

export function directives(scene: Scene): Draft[] {
  const { guidance = [], manualPrompt, stopRequested, impersonate, contentInstruction } = scene.input;
  return [
    ...guidance.flatMap((text, index) => prompt(scene, "GUIDANCE", text, { key: `guidance:${index}` })),
    // Someone typed this in a command, so it is no template.
    ...(manualPrompt?.trim() ? [draft("MANUAL_PROMPT", `For this reply: ${asData(manualPrompt)}`)] : []),
    ...(stopRequested ? prompt(scene, "STOP_REQUEST", STOP) : []),
    ...(impersonate ? prompt(scene, "IMPERSONATION", IMPERSONATE) : []),
    ...(scene.conversation.ageRestricted ? prompt(scene, "CONTENT_INSTRUCTION", contentInstruction) : []),
  ];
}
