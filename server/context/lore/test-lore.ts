import type { z } from "zod";
import { activateLore } from "./activate-lore.ts";
import { bookEntrySchema, type LoreSettings, loreSettingsSchema } from "./lore-schema.ts";
import type { Lorebook, LoreInput } from "./lore-types.ts";

type Entries = Record<string, z.input<typeof bookEntrySchema>>;

/** Each entry's id and title is its name here, and its text is one word that is nobody's key. */
export function testBook(entries: Entries, book: Partial<Lorebook> = {}): Lorebook {
  const list = Object.entries(entries).map(([id, entry]) =>
    bookEntrySchema.parse({ id, title: id, content: "Text", ...entry }),
  );
  return { id: "book", name: "Book", attachedTo: "server", entries: list, ...book };
}

interface Turn extends Partial<Omit<LoreInput, "settings">> {
  settings?: Partial<LoreSettings>;
  random?: () => number;
}

/** Ada says these things, oldest first. A token is a word. */
export function testTurn(
  entries: Entries,
  said: string | string[],
  { random = () => 0.5, ...turn }: Turn = {},
) {
  const messages = [said].flat().map((text) => ({ name: "Ada", text }));
  const result = activateLore(
    {
      books: [testBook(entries)],
      messages,
      length: messages.length,
      personaMessages: 0,
      timers: [],
      generation: "normal",
      names: { char: "Wren", user: "Ada" },
      character: { name: "Wren", tags: ["Fantasy"] },
      channelIds: ["100"],
      fields: {},
      regexScripts: [],
      promptBudget: 400_000,
      ...turn,
      settings: loreSettingsSchema.parse(turn.settings ?? {}),
    },
    { random, countTokens: (text) => text.split(" ").length },
  );
  return {
    ...result,
    fired: result.active.map(({ key }) => key.split(":")[1]),
    why: Object.fromEntries(result.verdicts.map(({ entryId, why }) => [entryId, why])),
  };
}
