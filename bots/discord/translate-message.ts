import type { APIAttachment, APIMessage, APIUser } from "discord.js";
import type { IncomingAttachment, IncomingMention, IncomingMessage } from "../../server/runs/inbox.ts";
import type { Guild } from "./guild.ts";

type Member = { nick?: string | null };

/** A message from REST, or from the gateway, which adds the server and people's nicknames. */
export interface MessageData extends Omit<APIMessage, "mentions"> {
  guild_id?: string;
  member?: Member;
  mentions?: (APIUser & { member?: Member })[];
}

export interface MessageSetting {
  self: APIUser;
  guild: Guild | undefined;
}

const REPLY = 19;
/** Plain messages, replies, and bots' answers to commands. All other types are Discord's own notices. */
const SPOKEN_TYPES = [0, REPLY, 20, 23];

/** Undefined for a notice such as a join or a pin. */
export function translateMessage(message: MessageData, setting: MessageSetting): IncomingMessage | undefined {
  if (!SPOKEN_TYPES.includes(message.type)) return undefined;
  const { author } = message;
  const { self, guild } = setting;
  const mentions = findMentions(message, setting);
  const stickers = (message.sticker_items ?? []).map(({ name }) => `[sticker: ${name}]`);
  const thread = guild?.toThread(message.channel_id);
  // Forwards and announcements from other servers carry a reference too.
  const replyToId = message.type === REPLY && message.message_reference?.message_id;
  return {
    id: message.id,
    spaceId: message.guild_id ?? null,
    channelId: message.channel_id,
    ...(thread && { thread }),
    author: {
      id: author.id,
      name: displayName(author, message.member),
      kind: author.id === self.id ? "self" : author.bot || message.webhook_id ? "bot" : "person",
    },
    text: [message.content, ...stickers].filter(Boolean).join("\n"),
    mentions,
    attachments: (message.attachments ?? []).map(translateAttachment),
    ...(replyToId && {
      replyTo: { id: replyToId, toSelf: message.referenced_message?.author.id === self.id },
    }),
    mentionsSelf: mentions.some(({ kind }) => kind === "self"),
    sentAt: message.timestamp ? new Date(message.timestamp) : new Date(),
  };
}

/** Read from the text, since Discord's own list holds the author of a replied-to message and no channels. */
function findMentions(message: MessageData, { self, guild }: MessageSetting): IncomingMention[] {
  function resolve(sigil: string, id: string): Pick<IncomingMention, "kind" | "name"> {
    if (sigil === "#") return { kind: "channel", name: guild?.channels.get(id)?.name ?? "unknown-channel" };
    if (sigil === "@&") {
      const role = guild?.roles.get(id);
      return { kind: role?.tags?.bot_id === self.id ? "self" : "role", name: role?.name ?? "unknown-role" };
    }
    const user = message.mentions?.find((mentioned) => mentioned.id === id);
    if (id === self.id) return { kind: "self", name: displayName(self, user?.member) };
    return { kind: "person", name: user ? displayName(user, user.member) : "unknown-user" };
  }

  const mentions = new Map<string, IncomingMention>();
  for (const [token, sigil = "", id = ""] of message.content.matchAll(/<(@[!&]?|#)(\d+)>/g)) {
    mentions.set(token, { token, id, ...resolve(sigil, id) });
  }
  return [...mentions.values()];
}

function displayName(user: APIUser, member: Member | undefined): string {
  return member?.nick || user.global_name || user.username;
}

function translateAttachment(file: APIAttachment): IncomingAttachment {
  const { filename, content_type, size, url, width, height } = file;
  const mediaType = content_type?.split(";")[0] ?? null;
  return { name: filename, mediaType, bytes: size, url, ...(width && height && { width, height }) };
}
