import { EventEmitter } from "node:events";
import type { FakeChat, FakeMessage } from "./chat.ts";
import type { FakePerson } from "./person.ts";

const PATIENCE_MS = 30_000;

/** What Telegram knows. It emits `change` after every request and every update. */
export class World extends EventEmitter {
  readonly bot = { id: 7_000_000_001, is_bot: true, first_name: "Troupe", username: "troupe_test_bot" };
  token = `${this.bot.id}:fake-Token_${"x".repeat(24)}`;
  /** BotFather's switches, and what another program may have left behind. */
  readonly settings = { privacyMode: false, mayJoinGroups: true, webhook: false };
  readonly chats = new Map<number, FakeChat>();
  readonly people = new Map<number, FakePerson>();
  readonly files = new Map<string, Uint8Array>();
  /** By scope. */
  readonly commands = new Map<string, { command: string; is_ephemeral?: boolean }[]>();
  /** All that the bot has sent, oldest first. */
  readonly posts: FakeMessage[] = [];
  readonly presses = new Map<string, { answer?: { text: string; alert: boolean } }>();
  /** Those that the bot has not acknowledged. */
  pending = [];
  down = false;
  #ids = 1000;
  #updates = 500_000;
  /** Private chats and basic groups number their messages together. */
  sharedNumbers = 0;

  nextId = () => ++this.#ids;

  tell(kind: string, content: object) {
    const update = structuredClone({ update_id: ++this.#updates, [kind]: content });
    this.pending.push(update);
    this.emit("change");
    return update;
  }

  /** Resolves with the first truthy reading. */
  until<T>(what: string, read: () => T | undefined | false): Promise<T> {
    return new Promise((resolve, reject) => {
      const end = (settle: () => void) => {
        clearTimeout(timer);
        this.off("change", check);
        settle();
      };
      const timer = setTimeout(
        () => end(() => reject(new Error(`Telegram waited in vain for ${what}.`))),
        PATIENCE_MS,
      );
      const check = () => {
        const value = read();
        if (value) end(() => resolve(value));
      };
      this.on("change", check);
      check();
    });
  }
}
