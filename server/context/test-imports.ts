import type { z } from "zod";
import { cardSchema } from "./card/card-schema.ts";
import type { ContextPersona } from "./input.ts";
import type { ContextItem } from "./item.ts";
import { bookEntrySchema } from "./lore/lore-schema.ts";
import type { Lorebook } from "./lore/lore-types.ts";
import { type Preset, type presetPromptSchema, presetSchema } from "./preset/preset-schema.ts";
import type { ModelIdentity } from "./providers/model-rules.ts";
import { normalise } from "./providers/normalise.ts";
import type { RequestOptions } from "./providers/request-options.ts";
import { WREN } from "./test-chat.ts";

// Cards, presets and books for the tests of this folder.

export function carded(card: z.input<typeof cardSchema>, more: Partial<ContextPersona> = {}): ContextPersona {
  return { ...WREN, card: cardSchema.parse(card), ...more };
}

/** A string is a marker's id. A prompt without an id takes its text for one. */
export function presetOf(
  prompts: (string | z.input<typeof presetPromptSchema>)[],
  more: z.input<typeof presetSchema> = {},
): Preset {
  const filled = prompts.map((each) =>
    typeof each === "string" ? { id: each } : { id: each.content?.slice(0, 99), ...each },
  );
  return presetSchema.parse({ ...more, prompts: filled });
}

export function book(...entries: z.input<typeof bookEntrySchema>[]): Lorebook[] {
  const parsed = entries.map((entry, index) => bookEntrySchema.parse({ id: `${index}`, ...entry }));
  return [{ id: "book", name: "Book", attachedTo: "server", entries: parsed }];
}

/** The request, each message as "role: text". */
export function onWire(
  { turn, request }: { turn: ContextItem[]; request: RequestOptions },
  model: ModelIdentity = { provider: "openai-compatible", modelId: "local" },
) {
  const sent = normalise(turn, model, request);
  const lines = [...sent.instructions, ...sent.messages].map(({ role, content }) => {
    const parts =
      typeof content === "string" ? [content] : content.map((part) => ("text" in part ? part.text : ""));
    return `${role}: ${parts.join("")}`;
  });
  return { ...sent, lines, adapted: sent.adaptations.map(({ kind }) => kind) };
}
