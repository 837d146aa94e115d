import type { FakeChannel } from "./channel.ts";
import { type AllowedMentions, findPings, type Pings } from "./pings.ts";
import { INTENTS, type World } from "./world.ts";

const TYPES = { plain: 0, pin: 6, join: 7, reply: 19 };

export interface FakeFile {
  name: string;
  bytes: Uint8Array;
  /** The default is `image/png`. */
  mediaType?: string;
  width?: number;
  height?: number;
}

export interface MessageOptions {
  replyTo?: FakeMessage;
  files?: FakeFile[];
  /** A sticker's name. */
  sticker?: string;
  /** Makes it one of Discord's own notices. */
  system?: "join" | "pin";
  /** The bot is not told, and can find the message only in the channel's history. */
  unannounced?: boolean;
  sentAt?: Date;
  allowedMentions?: AllowedMentions;
  nonce?: string | number;
}

export class FakeMessage {
  readonly id: string;
  readonly channel: FakeChannel;
  readonly authorId: string;
  readonly text: string;
  readonly replyToId: string | undefined;
  readonly nonce: string | number | undefined;
  readonly sentAt: Date;
  readonly pinged: Pings;
  readonly attachments: { id: string; filename: string; url: string }[];
  readonly #options: MessageOptions;
  readonly #world: World;

  constructor(world: World, channel: FakeChannel, authorId: string, text: string, options: MessageOptions) {
    this.#world = world;
    this.#options = options;
    this.id = world.nextId();
    this.channel = channel;
    this.authorId = authorId;
    this.text = text;
    this.replyToId = options.replyTo?.id;
    this.nonce = options.nonce;
    this.sentAt = options.sentAt ?? new Date();
    const repliedUserId = options.replyTo?.authorId;
    this.pinged = findPings({ text, channel, repliedUserId }, options.allowedMentions);
    this.attachments = (options.files ?? []).map((file) => this.#upload(file));
    channel.messages.push(this);
    if (options.unannounced) return;
    if (channel.archived) channel.update({ archived: false });
    this.deliver();
  }

  /** Sends the message's event to the bot. Call it to have the event arrive a second time. */
  deliver(): void {
    const { server } = this.channel;
    if (!this.channel.botCan("view")) return;
    const member = (id: string) =>
      server?.members.has(id) && { member: { ...server.memberPayload(id), user: undefined } };
    this.#world.emit("dispatch", {
      name: "MESSAGE_CREATE",
      intent: server ? "serverMessages" : "directMessages",
      data: (intents) => {
        const payload = this.payload(Boolean(intents & INTENTS.messageContent));
        const mentions = payload.mentions.map((user) => ({ ...user, ...member(user.id) }));
        const where = { guild_id: server?.id, channel_type: this.channel.payload().type };
        return { ...payload, ...where, ...member(this.authorId), mentions };
      },
    });
  }

  remove(): void {
    const { messages, server, id: channelId } = this.channel;
    if (!messages.includes(this)) return;
    messages.splice(messages.indexOf(this), 1);
    const data = { id: this.id, channel_id: channelId, guild_id: server?.id };
    this.#world.dispatch("MESSAGE_DELETE", server ? "serverMessages" : "directMessages", data);
  }

  /** Makes the links to the message's files answer 404, as Discord's do after a day. */
  expireFiles(): void {
    for (const { url } of this.attachments) this.#world.files.delete(new URL(url).pathname);
  }

  /** The form that REST gives, which names neither the server nor anybody's nickname. */
  payload(hasContentIntent: boolean) {
    const { replyTo } = this.#options;
    const parent = replyTo && this.channel.messages.includes(replyTo) && replyTo.#ownFields(hasContentIntent);
    return { ...this.#ownFields(hasContentIntent), ...(replyTo && { referenced_message: parent || null }) };
  }

  #ownFields(hasContentIntent: boolean) {
    const { replyTo, system, sticker } = this.#options;
    const { bot, people } = this.#world;
    const concernsBot =
      !this.channel.server || this.authorId === bot.id || this.pinged.userIds.includes(bot.id);
    const readable = hasContentIntent || concernsBot;
    const mentioned = this.pinged.userIds.filter((id) => id === bot.id || people.has(id));
    return {
      id: this.id,
      type: TYPES[system ?? (replyTo ? "reply" : "plain")],
      channel_id: this.channel.id,
      author: this.#world.userPayload(this.authorId),
      content: readable ? this.text : "",
      attachments: readable ? this.attachments : [],
      embeds: [],
      timestamp: this.sentAt.toISOString(),
      edited_timestamp: null,
      nonce: this.nonce,
      mention_everyone: this.pinged.everyone,
      mention_roles: this.pinged.roleIds,
      mentions: mentioned.map((id) => this.#world.userPayload(id)),
      ...(sticker && { sticker_items: [{ id: this.id, name: sticker, format_type: 1 }] }),
      ...(replyTo && { message_reference: { type: 0, message_id: replyTo.id, channel_id: this.channel.id } }),
    };
  }

  #upload({ name, bytes, mediaType = "image/png", width, height }: FakeFile) {
    const id = this.#world.nextId();
    const path = `/attachments/${this.channel.id}/${id}/${encodeURIComponent(name)}`;
    this.#world.files.set(path, { bytes, mediaType });
    const url = this.#world.origin + path;
    return {
      id,
      filename: name,
      url,
      proxy_url: url,
      size: bytes.length,
      content_type: mediaType,
      width,
      height,
    };
  }
}
