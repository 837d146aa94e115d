import type { ReactionTypeEmoji } from "grammy/types";
import {
  type OutgoingReaction,
  type PlatformClient,
  PlatformError,
  type PostedPart,
} from "../../server/runs/platform.ts";
import { NOT_MODIFIED, says, unlessItSays } from "./errors.ts";
import { messageNumber, parseChannelId } from "./ids.ts";
import type { Link } from "./link.ts";
import { keyboardOf, withFormatting } from "./send-message.ts";

const REMOVED_FILE = { name: "removed.txt", bytes: Buffer.from("This file is no longer shown.\n") };

function locate({ api }: Link, chat_id: number, id: string) {
  const message_id = messageNumber(api.botId, chat_id, id);
  if (message_id) return { chat_id, message_id };
  const why = "The message is from before the group became a supergroup, or from another bot.";
  throw new PlatformError(why, { retryable: false, refused: "edit" });
}

export async function editMessage(
  link: Link,
  part: Parameters<PlatformClient["edit"]>[0],
  signal: AbortSignal,
) {
  const { api } = link;
  const reply_markup = part.buttons && keyboardOf(part.buttons);
  await withFormatting(part, ({ text, entities }) =>
    link.write({ ...parseChannelId(part.channelId), interim: part.interim }, signal, async (chatId) => {
      const target = { ...locate(link, chatId, part.id), reply_markup };
      try {
        await api.call("editMessageText", { ...target, text, entities }, signal);
      } catch (error) {
        if (!says(error, /no text in the message/i)) throw error;
        // A file cannot be taken out of a message, only replaced.
        const file = { type: "document", media: await api.upload(REMOVED_FILE) } as const;
        await api.call(
          "editMessageMedia",
          { ...target, media: { ...file, caption: text, caption_entities: entities } },
          signal,
        );
      }
    }),
  ).catch(unlessItSays(NOT_MODIFIED));
}

export async function removeMessage(link: Link, { channelId, id }: PostedPart, signal: AbortSignal) {
  await link
    .about(parseChannelId(channelId).chatId, async (chatId) =>
      link.api.call("deleteMessage", locate(link, chatId, id), signal),
    )
    .catch(unlessItSays(/message to delete not found/i));
}

/** A bot has one reaction to a message, so the last one stands. */
export async function addReaction(
  link: Link,
  { channelId, messageId, emoji }: OutgoingReaction,
  signal: AbortSignal,
) {
  // Telegram lists its reactions without the selector, and itself refuses those that it lacks.
  const reaction = [{ type: "emoji", emoji: emoji.name.replaceAll("\uFE0F", "") } as ReactionTypeEmoji];
  await link.about(parseChannelId(channelId).chatId, async (chatId) =>
    link.api.call("setMessageReaction", { ...locate(link, chatId, messageId), reaction }, signal),
  );
}
