import { createHash, randomUUID } from "node:crypto";
import type { FakeChannel } from "./channel.ts";
import { FakeMessage, type MessageOptions } from "./message.ts";
import type { World } from "./world.ts";

export class FakeWebhook {
  readonly id: string;
  readonly token = `secret-${randomUUID()}`;
  /** Assign to move it, as an admin can. */
  channel: FakeChannel;
  name: string;
  /** The bot under test made it. */
  readonly ownedByBot: boolean;
  avatar: Uint8Array | null = null;
  readonly #world: World;

  constructor(world: World, channel: FakeChannel, name: string, ownedByBot: boolean) {
    this.#world = world;
    this.id = world.nextId();
    this.channel = channel;
    this.name = name;
    this.ownedByBot = ownedByBot;
    world.webhooks.set(this.id, this);
  }

  /** Posts in its channel, or in a thread of it. */
  say(
    text: string,
    options: MessageOptions & { name?: string; thread?: FakeChannel; faceless?: boolean } = {},
  ) {
    const { name = this.name, thread = this.channel, faceless } = options;
    const webhook = { id: this.id, name, avatar: faceless ? null : this.avatar, ownedByBot: this.ownedByBot };
    return new FakeMessage(this.#world, thread, this.id, text, { ...options, webhook });
  }

  remove(): void {
    this.#world.webhooks.delete(this.id);
  }

  payload() {
    const { id, name, token, channel, ownedByBot } = this;
    const avatar = this.avatar && createHash("md5").update(this.avatar).digest("hex");
    const application_id = ownedByBot ? this.#world.bot.id : null;
    // Whoever may manage webhooks sees the tokens of those that people made, too.
    return {
      id,
      type: 1,
      name,
      token,
      avatar,
      application_id,
      channel_id: channel.id,
      guild_id: channel.server?.id,
    };
  }
}
