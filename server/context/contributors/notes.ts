import type { ContextNote } from "../input.ts";
import type { Draft } from "../item.ts";
import type { ContextTag } from "../layout.ts";
import type { Scene } from "../scene.ts";
import { authored, prompt, wholeDepth } from "./authored.ts";

export function notes(scene: Scene): Draft[] {
  const { serverNote, channelNote, nudge } = scene.input;
  const note = (tag: ContextTag, saved: ContextNote | null | undefined) =>
    saved ? prompt(scene, tag, saved.text, { depth: wholeDepth(saved.depth) }) : [];
  return [
    ...note("NOTE_SERVER", serverNote),
    ...note("NOTE_CHANNEL", channelNote),
    ...personaNote(scene),
    ...note("NUDGE", nudge),
  ];
}

function personaNote(scene: Scene): Draft[] {
  const { contextNote, card } = scene.input.persona;
  if (!contextNote) return [];
  return authored(scene, "NOTE_PERSONA", contextNote.text, scene.macros.field("chardepthprompt"), {
    depth: wholeDepth(contextNote.depth),
    role: card?.noteRole ?? "system",
  });
}
