import type { Expression } from "../input.ts";
import type { Draft } from "../item.ts";
import { STICKER_TOOL } from "../macros/scopes.ts";
import type { Scene } from "../scene.ts";
import { quoted } from "../text/as-data.ts";
import { withMentions } from "./authored.ts";
import { listing } from "./listing.ts";

const MAX_TOKENS_A_COLLECTION = 1000;

export function emojis(scene: Scene): Draft[] {
  const entries = catalogue(scene, scene.input.emojis, (name) => `:${name}:`);
  return listing(
    "KNOWLEDGE_SERVER_EMOJIS",
    "This server's emojis, which you can write just as they are shown:",
    entries,
  );
}

export function stickers(scene: Scene): Draft[] {
  const { input, conversation, tools } = scene;
  const canSend = tools.some((tool) => tool.name === STICKER_TOOL);
  if (!canSend || input.impersonate || conversation.kind === "direct") return [];
  const instruction = `To send one, call ${STICKER_TOOL} with its name, in any letter case.`;
  return listing(
    "KNOWLEDGE_SERVER_STICKERS",
    "This server's stickers:",
    catalogue(scene, input.stickers, quoted),
  ).map((item) => ({ ...item, text: `${item.text}\n${instruction}` }));
}

/** Sorted by name, so that the same part of a large collection is shown every time. */
function catalogue(scene: Scene, all: readonly Expression[] = [], show: (name: string) => string) {
  const entries: { text: string }[] = [];
  let tokens = 0;
  for (const { name, emotion, description } of all.toSorted((a, b) => a.name.localeCompare(b.name, "en"))) {
    const meaning = [emotion && `Expresses ${emotion}`, description].filter(Boolean).join("; ");
    const text = withMentions(scene, meaning ? `${show(name)} (${meaning})` : show(name));
    tokens += scene.countTokens(text);
    if (tokens > MAX_TOKENS_A_COLLECTION) break;
    entries.push({ text });
  }
  return entries;
}
