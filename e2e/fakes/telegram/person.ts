import { FakeChat, type FakeMessage, type FakePlace } from "./chat.ts";
import type { World } from "./world.ts";

export interface Saying {
  replyTo?: FakeMessage;
  photo?: Uint8Array;
  document?: { name: string; mediaType: string; bytes: Uint8Array };
  /** Further fields of the Bot API's message. Its `entities` join those that Telegram finds by itself. */
  fields?: Record<string, unknown>;
}

export class FakePerson {
  readonly #world: World;
  readonly data;
  /** Their chat with the bot. The bot may write there once they have. */
  readonly chat: FakeChat;

  constructor(world: World, name: string, { isBot = false } = {}) {
    this.#world = world;
    this.data = { id: 5_000_000_000 + world.nextId(), is_bot: isBot, first_name: name };
    this.chat = new FakeChat(world, { id: this.id, type: "private", first_name: name });
    world.people.set(this.id, this);
  }

  get id(): number {
    return this.data.id;
  }

  /** Whoever speaks in a group is in it. */
  say(place: FakePlace, text: string, saying: Saying = {}) {
    const { chat } = place;
    if (chat === this.chat) chat.members.set(this.#world.bot.id, "member");
    else if (!chat.members.has(this.id)) chat.join(this);
    return chat.deliver(chat.add(place, this.#fields(text, saying)));
  }

  mention(place: FakePlace, text: string, saying?: Saying) {
    return this.say(place, `@${this.#world.bot.username} ${text}`, saying);
  }

  /** In their private chat with the bot. */
  write(text: string, saying?: Saying) {
    return this.say(this.chat, text, saying);
  }

  /** A command in a group that only the bot sees, as a recent app sends one that is registered so. */
  whisper(place: FakePlace, text: string) {
    const registered = this.#world.commands
      .get("all_group_chats")
      ?.find(({ command }) => text.startsWith(`/${command}`));
    if (!registered?.is_ephemeral) throw new Error(`${text} is not registered as an ephemeral command.`);
    return place.chat.deliver(place.chat.add(place, this.#fields(text, {}), { ephemeral: true }));
  }

  edit(message: FakeMessage, text: string) {
    Object.assign(message.data, this.#fields(text, {}), { edit_date: Math.floor(Date.now() / 1000) });
    message.place.chat.deliver(message, "edited_message");
  }

  react(message: FakeMessage, emoji: string) {
    const { chat, message_id } = message.data;
    const change = { old_reaction: [], new_reaction: [{ type: "emoji", emoji }] };
    return this.#world.tell("message_reaction", { chat, message_id, user: this.data, date: 0, ...change });
  }

  /** Resolves with what the bot then showed to them alone. */
  press(message: FakeMessage, label: string) {
    const button = message.buttons.find(({ text }) => text === label);
    if (!button) throw new Error(`The message has no button "${label}".`);
    const id = String(this.#world.nextId());
    this.#world.presses.set(id, {});
    this.#world.tell("callback_query", {
      id,
      from: this.data,
      message: message.data,
      chat_instance: "1",
      data: button.callback_data,
    });
    return this.#world.until("the answer to a press", () => this.#world.presses.get(id)?.answer);
  }

  #fields(text: string, { replyTo, photo, document, fields = {} }: Saying) {
    const found = Array.from(text.matchAll(/(?<!\S)(?:@\w{5,}|\/\w+(?:@\w+)?)/g), ({ 0: word, index }) => ({
      type: word.startsWith("@") ? "mention" : "bot_command",
      offset: index,
      length: word.length,
    }));
    const entities = [...found, ...((fields.entities as object[]) ?? [])];
    const { reply_to_message: _, ...parent } = replyTo?.data ?? {};
    return {
      from: this.data,
      ...fields,
      ...(photo || document ? { caption: text, caption_entities: entities } : text && { text, entities }),
      ...(replyTo && { reply_to_message: parent }),
      ...(photo && {
        photo: [
          { ...this.#store(photo.subarray(0, 8)), width: 90, height: 90 },
          { ...this.#store(photo), width: 800, height: 800 },
        ],
      }),
      ...(document && {
        document: { ...this.#store(document.bytes), file_name: document.name, mime_type: document.mediaType },
      }),
    };
  }

  #store(bytes: Uint8Array) {
    const id = this.#world.nextId();
    this.#world.files.set(`file-${id}`, bytes);
    return { file_id: `file-${id}`, file_unique_id: `unique-${id}`, file_size: bytes.length };
  }
}
