import { prompt } from "../contributors/authored.ts";
import { messageKey } from "../contributors/messages.ts";
import type { Draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import type { Preset } from "./preset-schema.ts";

/** What `chatHistory` stands for: the line that opens it, its items, and the lines that close it. */
export function frameHistory(
  scene: Scene,
  { formats, continuePrefill }: Preset,
  all: readonly Draft[],
  on: boolean,
) {
  const { window, isGroup, generation, cast } = scene;
  const line = (source: string, key: string, label: string, details: Partial<Draft>) =>
    on ? prompt(scene, "PRESET_PROMPT", source, { key, label, presetRole: true, ...details }) : [];

  const triggerKey = window.trigger && messageKey(window.trigger);
  // A preset may switch the history off, but there is always something to answer.
  const from = on
    ? 0
    : Math.max(
        0,
        all.findIndex((item) => item.key === triggerKey),
      );
  const asPrefill = generation === "continue" && continuePrefill && !scene.begun;
  const items = all
    .slice(from)
    .map(
      (item): Draft =>
        asPrefill && item.key === triggerKey ? { ...item, tag: "PREFILL", zone: "directives" } : item,
    );

  const unanswered = generation !== "continue" && window.trigger && cast.isOwn(window.trigger.author);
  const nudged = isGroup && generation !== "impersonate";
  return {
    opening: line(isGroup ? formats.newGroupChat : formats.newChat, "new-chat", "New chat", {
      zone: "above-history",
    }),
    items,
    closing: [
      ...(unanswered
        ? line(formats.sendIfEmpty, "empty-message", "Empty message", { zone: "directives", role: "user" })
        : []),
      ...(nudged ? line(formats.groupNudge, "group-nudge", "Group nudge", { zone: "directives" }) : []),
    ],
  };
}
