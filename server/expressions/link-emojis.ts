import type { Queryable } from "../../db/database.ts";
import type { Platform } from "../runs/platform.ts";
import { loadCollection } from "./collection.ts";
import { isUsable } from "./eligibility.ts";
import { replaceShortcodes } from "./replace-shortcodes.ts";

/** On the way out: `:name:`, in any letter case, becomes the space's emoji of that name if the bot can use it. */
export async function linkEmojis(
  db: Queryable,
  { spaceId, platform }: { spaceId: string; platform: Pick<Platform, "emoji"> },
  text: string,
) {
  const hasCandidate = replaceShortcodes(text, () => "") !== text;
  if (!hasCandidate) return text;

  const { emojis } = await loadCollection(db, spaceId);
  const tokens = new Map<string, string>();
  for (const row of emojis.filter(isUsable)) {
    const { platformId: id, name, animated, callName } = row;
    if (id) tokens.set(callName.toLowerCase(), platform.emoji({ id, name, animated }));
  }
  return replaceShortcodes(text, (name) => tokens.get(name.toLowerCase()));
}
