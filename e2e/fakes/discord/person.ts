import { FakeChannel } from "./channel.ts";
import { FakeMessage, type MessageOptions } from "./message.ts";
import type { World } from "./world.ts";

export interface PersonOptions {
  globalName?: string;
  /** Another bot, not the one under test. */
  bot?: boolean;
}

export class FakePerson {
  readonly id: string;
  readonly username: string;
  readonly globalName: string | null;
  readonly isBot: boolean;
  readonly dmChannel: FakeChannel;
  acceptsDms = true;
  readonly #world: World;

  constructor(world: World, username: string, options: PersonOptions) {
    this.#world = world;
    this.id = world.nextId();
    this.username = username;
    this.globalName = options.globalName ?? null;
    this.isBot = options.bot ?? false;
    this.dmChannel = new FakeChannel(world, { name: `@${username}`, kind: "dm", recipient: this });
    world.people.set(this.id, this);
  }

  say(channel: FakeChannel, text: string, options: MessageOptions = {}): FakeMessage {
    if (channel.server && !channel.server.members.has(this.id)) channel.server.join(this);
    return new FakeMessage(this.#world, channel, this.id, text, options);
  }

  /** Says the text after a mention of the bot. */
  mention(channel: FakeChannel, text: string, options?: MessageOptions): FakeMessage {
    return this.say(channel, `<@${this.#world.bot.id}> ${text}`, options);
  }

  reply(message: FakeMessage, text: string, options?: MessageOptions): FakeMessage {
    return this.say(message.channel, text, { ...options, replyTo: message });
  }

  dm(text: string, options?: MessageOptions): FakeMessage {
    return this.say(this.dmChannel, text, options);
  }
}
