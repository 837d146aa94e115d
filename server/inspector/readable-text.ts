import type { Message } from "../conversations/conversation.ts";

/** A message as its readers saw it, with names in place of the platform's tokens. */
export function readableText({ content, mentions }: Pick<Message, "content" | "mentions">) {
  return mentions.reduce(
    (text, { token, kind, name }) => text.replaceAll(token, () => `${kind === "channel" ? "#" : "@"}${name}`),
    content,
  );
}
