import type { Message } from "grammy/types";

/** A chat, or a topic in one. Troupe knows it as a channel. */
export interface Place {
  chatId: number;
  topicId?: number;
}

/** https://core.telegram.org/api/bots/ids */
const SUPERGROUPS_FROM = -1_000_000_000_000;

export const isSupergroup = (chatId: number) => chatId < SUPERGROUPS_FROM;

export const isGroup = (chatId: number) => chatId < 0;

/** Outside a forum, replies have a thread id too, which names no topic. */
export const placeOf = (
  message: Pick<Message, "chat" | "is_topic_message" | "message_thread_id">,
): Place => ({
  chatId: message.chat.id,
  topicId: message.is_topic_message ? message.message_thread_id : undefined,
});

export const channelIdOf = ({ chatId, topicId }: Place) => (topicId ? `${chatId}:${topicId}` : `${chatId}`);

export function parseChannelId(channelId: string): Place {
  const [chatId, topicId] = channelId.split(":").map(Number);
  return { chatId: chatId ?? Number.NaN, topicId };
}

/**
 * A supergroup numbers its own messages. Everywhere else the numbers are the bot account's, so they begin again
 * under another bot, and when a group becomes a supergroup. The prefix keeps the two apart.
 */
const prefixIn = (botId: number, chatId: number) => (isSupergroup(chatId) ? "" : `${botId}:`);

export const messageIdOf = (botId: number, chatId: number, number: number) =>
  `${prefixIn(botId, chatId)}${number}`;

/** Undefined for a message from before such a change, which this bot cannot reach. */
export function messageNumber(botId: number, chatId: number, id: string | undefined) {
  const number = Number(id?.split(":").at(-1));
  return id === messageIdOf(botId, chatId, number) ? number : undefined;
}

/** Only a supergroup's messages have an address. */
export function messageUrl({ channelId, messageId }: { channelId: string; messageId: string }) {
  const { chatId, topicId } = parseChannelId(channelId);
  if (!isSupergroup(chatId) || !/^\d+$/.test(messageId)) return null;
  return `https://t.me/c/${[SUPERGROUPS_FROM - chatId, topicId, messageId].filter(Boolean).join("/")}`;
}
