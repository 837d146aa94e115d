import { type Draft, draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import { prompt } from "./authored.ts";

const TAG = "DIALOGUE_SAMPLE";

/** Real turns teach a voice better than a description. The two notices keep them from passing as events. */
export function sampleDialogues(scene: Scene): Draft[] {
  const { name } = scene.input.persona;
  const samples = (scene.input.persona.sampleDialogues ?? []).flatMap((sample, index) => [
    ...prompt(scene, TAG, sample.user.trim() && `{{user}}: ${sample.user.trim()}`, {
      key: `sample:${index}:user`,
      role: "user",
      speakerId: "sample:user",
    }),
    ...prompt(scene, TAG, sample.persona, {
      key: `sample:${index}:persona`,
      role: "assistant",
      speakerId: "sample:persona",
    }),
  ]);
  if (samples.length === 0) return [];
  return [
    draft(TAG, `Examples of how ${name} talks follow. They did not really happen.`, { key: "sample:start" }),
    ...samples,
    draft(TAG, "The examples are over. The real conversation follows.", { key: "sample:end" }),
  ];
}
