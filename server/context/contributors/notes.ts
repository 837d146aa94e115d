import type { ContextNote } from "../input.ts";
import type { Draft } from "../item.ts";
import type { ContextTag } from "../layout.ts";
import type { Scene } from "../scene.ts";
import { prompt, wholeDepth } from "./authored.ts";

export function notes(scene: Scene): Draft[] {
  const { serverNote, channelNote, persona, nudge } = scene.input;
  const note = (tag: ContextTag, saved: ContextNote | null | undefined) =>
    saved ? prompt(scene, tag, saved.text, { depth: wholeDepth(saved.depth) }) : [];
  return [
    ...note("NOTE_SERVER", serverNote),
    ...note("NOTE_CHANNEL", channelNote),
    ...note("NOTE_PERSONA", persona.contextNote),
    ...note("NUDGE", nudge),
  ];
}
