import type { Message } from "../../conversations/conversation.ts";
import { readableText } from "../../inspector/readable-text.ts";

/** What a message says, with names in place of a platform's tokens, and without the mention that called the bot. */
export function spokenText({ content, mentions }: Pick<Message, "content" | "mentions">) {
  const ofBot = mentions.filter(({ kind }) => kind === "self");
  const said = ofBot.reduce((text, { token }) => text.replaceAll(token, ""), content);
  return readableText({ content: said, mentions }).trim();
}
