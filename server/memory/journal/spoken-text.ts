import type { Message } from "../../conversations/conversation.ts";

/** What a message says, with names in place of a platform's tokens, and without the mention that called the bot. */
export function spokenText({ content, mentions }: Pick<Message, "content" | "mentions">) {
  return mentions
    .reduce(
      (text, { token, kind, name }) =>
        text.replaceAll(token, () => (kind === "self" ? "" : `${kind === "channel" ? "#" : "@"}${name}`)),
      content,
    )
    .trim();
}
