import { type Draft, mergeSources } from "../item.ts";
import type { Scene } from "../scene.ts";
import { quoted } from "../text/as-data.ts";
import { nameMentions } from "../text/name-mentions.ts";
import { listing } from "./listing.ts";
import { personIdsOf } from "./participants.ts";

const MOST_MESSAGES = 5;
const MOST_EMOJIS = 6;
const EXCERPT_LENGTH = 60;
const LONGEST_EMOJI = 34;

/** Apart from the messages, so that a reaction to an old one leaves the cached prefix alone and no reply shows one. */
export function reactions({ window, cast, input }: Scene): Draft[] {
  const entries = window.messages.flatMap(({ id, author, text, mentions, reactions = {} }) => {
    const counts = Object.entries(reactions)
      .toSorted(([, a], [, b]) => b - a)
      .slice(0, MOST_EMOJIS)
      .map(([emoji, count]) => `${emoji.replace(/\s/g, "").slice(0, LONGEST_EMOJI)} ×${count}`);
    if (counts.length === 0) return [];
    const name = cast.isOwn(author) ? input.persona.name : cast.nameOf(author);
    const excerpt = quoted(nameMentions(text, mentions, cast, input.persona.name), EXCERPT_LENGTH);
    const sources = mergeSources([{ messageIds: [id], personIds: personIdsOf(author) }]);
    return [{ text: `${counts.join(", ")} on ${name}'s message ${excerpt}`, sources }];
  });
  return listing("REACTIONS", "Reactions so far:", entries.slice(-MOST_MESSAGES));
}
