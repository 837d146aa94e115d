import type { FakeChannel } from "./channel.ts";
import type { World } from "./world.ts";

/** A character, or one of a server's emojis. */
export type FakeEmoji = string | { id: string; name: string };

const emojiPayload = (emoji: FakeEmoji) =>
  typeof emoji === "string" ? { id: null, name: emoji } : { id: emoji.id, name: emoji.name };

/** The reactions under one message. */
export class Reactions {
  readonly #people = new Map<FakeEmoji, Set<string>>();
  readonly #announce: (change: string, data?: object) => void;

  constructor(world: World, channel: FakeChannel, messageId: string) {
    const where = { channel_id: channel.id, guild_id: channel.server?.id, message_id: messageId };
    const intent = channel.server ? "serverReactions" : "directReactions";
    this.#announce = (change, data) =>
      world.dispatch(`MESSAGE_REACTION_${change}`, intent, { ...where, ...data });
  }

  add(userId: string, emoji: FakeEmoji): void {
    const people = this.#people.get(emoji) ?? new Set();
    if (people.has(userId)) return;
    this.#people.set(emoji, people.add(userId));
    this.#announce("ADD", { user_id: userId, emoji: emojiPayload(emoji) });
  }

  remove(userId: string, emoji: FakeEmoji): void {
    if (!this.#people.get(emoji)?.delete(userId)) return;
    this.#announce("REMOVE", { user_id: userId, emoji: emojiPayload(emoji) });
  }

  /** As a moderator does, for one emoji or for all. */
  clear(emoji?: FakeEmoji): void {
    if (emoji) this.#people.delete(emoji);
    else this.#people.clear();
    this.#announce(emoji ? "REMOVE_EMOJI" : "REMOVE_ALL", emoji ? { emoji: emojiPayload(emoji) } : {});
  }

  /** Discord leaves the field out when there are none. */
  payload() {
    const all = [...this.#people]
      .map(([emoji, { size }]) => ({ emoji: emojiPayload(emoji), count: size, me: false }))
      .filter(({ count }) => count > 0);
    return all.length > 0 ? all : undefined;
  }
}
