import { namesFor } from "./contributors/authored.ts";
import { clock } from "./contributors/clock.ts";
import { directives } from "./contributors/directives.ts";
import { emojis, stickers } from "./contributors/expressions.ts";
import { lorebook } from "./contributors/lorebook.ts";
import { recalled, shortTermMemory, summary } from "./contributors/memories.ts";
import { messageKey, messages } from "./contributors/messages.ts";
import { notes } from "./contributors/notes.ts";
import { newcomers, participants, presence } from "./contributors/participants.ts";
import { channelPrompt, personaAttributes, personaPrompt, systemPrompt } from "./contributors/prompts.ts";
import { sampleDialogues } from "./contributors/samples.ts";
import { conditioning, serverInfo, serverMemories } from "./contributors/server.ts";
import type { Draft } from "./item.ts";
import { inLayoutOrder, layoutOf } from "./layout.ts";
import type { Scene } from "./scene.ts";

/** Each says what its blocks hold. Where they go is the layout's business, so the order here is of no account. */
const CONTRIBUTORS: readonly ((scene: Scene) => Draft[])[] = [
  channelPrompt,
  clock,
  conditioning,
  directives,
  emojis,
  lorebook,
  messages,
  newcomers,
  notes,
  participants,
  personaAttributes,
  personaPrompt,
  presence,
  recalled,
  sampleDialogues,
  serverInfo,
  serverMemories,
  shortTermMemory,
  stickers,
  summary,
  systemPrompt,
];

export function triggerKey({ window }: Scene): string | undefined {
  return window.trigger && messageKey(window.trigger);
}

/** Assembles natively, then lets an active preset rearrange all but the directives and the nudge. */
export function assemble(scene: Scene): Draft[] {
  const native = inLayoutOrder(CONTRIBUTORS.flatMap((contribute) => contribute(scene)));
  const { preset, impersonate } = scene.input;
  if (typeof preset !== "function" || impersonate) return native;

  const apart = (item: Draft) => layoutOf(item.tag).output !== undefined;
  const arranged = preset(
    native.filter((item) => !apart(item)),
    namesFor(scene, "PRESET_PROMPT"),
  );
  // A preset may switch the history off, but there is always something to answer.
  const key = triggerKey(scene);
  const lostTrigger = arranged.some((item) => item.key === key)
    ? []
    : native.filter((item) => item.key === key);
  return [...arranged, ...lostTrigger, ...native.filter(apart)];
}
