import { quoted } from "../context/text/as-data.ts";
import type { Message } from "./conversation.ts";

/** For each kind: its label, and how many characters one message may spend on it. */
const KINDS = [
  ["forwards", "forwarded message", 2000],
  ["embeds", "embed", 1200],
  ["stickers", "sticker", 200],
] as const;
const MOST_SHOWN = 4;

/**
 * A message's text with a line for each thing that it carries. Each is one quoted line, so that it cannot pass
 * for a speaker. A persona's own messages get none, or its model would learn to write them.
 */
export function withEnclosures({
  content,
  extras,
  authorKind,
}: Pick<Message, "content" | "extras" | "authorKind">) {
  if (authorKind === "persona") return content;
  const notes = KINDS.flatMap(([kind, label, room]) => {
    const all = extras[kind] ?? [];
    const shown = all
      .slice(0, MOST_SHOWN)
      .map((text, _, { length }) => `[${label}: ${quoted(text, room / length)}]`);
    return all.length > MOST_SHOWN ? [...shown, `[and ${all.length - MOST_SHOWN} more]`] : shown;
  });
  return [content, ...notes].filter(Boolean).join("\n");
}
