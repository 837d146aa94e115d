import type { Chat, Message } from "grammy/types";
import type { IncomingSpace, KnownSpace } from "../../server/runs/inbox.ts";
import { channelIdOf, placeOf } from "./ids.ts";

const MAIN_CHAT = "General";

export type Groups = ReturnType<typeof trackGroups>;

/** Telegram lists neither a bot's groups nor a forum's topics, so both are learned from what is said in them. */
export function trackGroups(known: KnownSpace[]) {
  const groups = new Map(
    known.map(({ id, name, left, channels }) => [
      id,
      { name, told: !left, topics: new Map(channels.map((channel) => [channel.id, channel.name])) },
    ]),
  );

  return {
    /** The whole space, if this is news of it. */
    learn(chat: Chat, message?: Message): IncomingSpace | undefined {
      if (chat.type !== "group" && chat.type !== "supergroup") return undefined;
      const id = String(chat.id);
      const group = groups.get(id) ?? { name: chat.title, told: false, topics: new Map([[id, MAIN_CHAT]]) };
      groups.set(id, group);

      const channelId = message ? channelIdOf(placeOf(message)) : id;
      const knownName = group.topics.get(channelId);
      const topicName = (channelId !== id && message && nameOfTopic(message, knownName)) || MAIN_CHAT;
      if (group.told && group.name === chat.title && knownName === topicName) return undefined;
      Object.assign(group, { name: chat.title, told: true });
      group.topics.set(channelId, topicName);
      return { id, name: chat.title, description: null, channels: [...group.topics].map(toChannel) };
    },
    channelsOf: (chatId: number) => [...(groups.get(String(chatId))?.topics.keys() ?? [String(chatId)])],
    /** The next news of it is told whole: the bot has left it, or it could not be stored. */
    doubt(id: string) {
      const group = groups.get(id);
      if (group) group.told = false;
    },
    /** A group with topics is a supergroup already, so one that moves has none to take along. */
    moved: (fromId: string) => groups.delete(fromId),
  };
}

/** The notice that opened a topic comes with most of its messages, and keeps the name that it had then. */
function nameOfTopic(message: Message, known: string | undefined) {
  const unnamed = `Topic ${message.message_thread_id}`;
  const first = (message.forum_topic_created ?? message.reply_to_message?.forum_topic_created)?.name;
  return message.forum_topic_edited?.name ?? (known === unnamed ? undefined : known) ?? first ?? unnamed;
}

/** Everybody in a group can read all of its topics. */
const toChannel = ([id, name]: [string, string], position: number) => ({
  id,
  kind: "channel" as const,
  parentId: null,
  name,
  topic: null,
  position,
  restricted: false,
  ageRestricted: false,
});
