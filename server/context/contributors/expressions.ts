import type { Expression, World } from "../input.ts";
import { type Draft, draft } from "../item.ts";
import { STICKER_TOOL } from "../macros/scopes.ts";
import type { Scene } from "../scene.ts";
import { asData, quoted } from "../text/as-data.ts";
import { prompt, withMentions } from "./authored.ts";
import { listing } from "./listing.ts";

const MAX_TOKENS_A_COLLECTION = 1000;

const NAME_AS_SHOWN = { stickers: quoted, emojis: (name: string) => `:${name}:` };

/** The list takes this one's place once the macros are expanded, so nothing in a description can act as one. */
const LIST = "(the list)";

const STICKER_BLOCK = `{{if tool:${STICKER_TOOL}}}This server's stickers:
${LIST}
To send one, call {sticker_tool} with its name, in any letter case.{{/if}}`;

export function emojis(scene: Scene): Draft[] {
  return listing(
    "KNOWLEDGE_SERVER_EMOJIS",
    "This server's emojis, which you can write just as they are shown:",
    linesOf(scene, "emojis").map((text) => ({ text })),
  );
}

/** Where stickers are turned off, the turn has neither them nor their tool. */
export function stickers(scene: Scene): Draft[] {
  const { input, conversation } = scene;
  if (input.impersonate || conversation.kind === "direct" || !input.persona.name.trim()) return [];
  const list = linesOf(scene, "stickers").map((line) => `- ${asData(line)}`);
  if (list.length === 0) return [];
  return prompt(scene, "KNOWLEDGE_SERVER_STICKERS", STICKER_BLOCK).map(({ tag, text }) =>
    draft(
      tag,
      text.replace(LIST, () => list.join("\n")),
    ),
  );
}

function linesOf(scene: Scene, collection: keyof typeof NAME_AS_SHOWN) {
  const shown = withinCap(collection, scene.input[collection] ?? [], scene.countTokens);
  return shown.map(({ line }) => withMentions(scene, line));
}

/** Sorted by name, so that the same part of a large collection is shown every time. */
export function withinCap(
  collection: keyof typeof NAME_AS_SHOWN,
  all: readonly Expression[],
  countTokens: World["countTokens"],
) {
  const shown: { name: string; line: string }[] = [];
  const sorted = all.toSorted((a, b) => a.name.localeCompare(b.name, "en") || (a.name < b.name ? -1 : 1));
  let tokens = 0;
  for (const { name, emotion, description } of sorted) {
    const meaning = [emotion && `Expresses ${emotion}`, description].filter(Boolean).join("; ");
    const shownName = NAME_AS_SHOWN[collection](name);
    const line = meaning ? `${shownName} (${meaning.replace(/\s+/g, " ")})` : shownName;
    tokens += countTokens(line);
    if (tokens > MAX_TOKENS_A_COLLECTION) break;
    shown.push({ name, line });
  }
  return shown;
}
