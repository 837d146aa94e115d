import { randomInt } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { FakeCall } from "./call.ts";
import type { FakeChannel } from "./channel.ts";
import type { FakeCommand } from "./command-list.ts";
import type { FakeMessage } from "./message.ts";
import type { FakePerson } from "./person.ts";
import type { FakeServer } from "./server.ts";
import type { FakeWebhook } from "./webhook.ts";

export const INTENTS = {
  servers: 1 << 0,
  members: 1 << 1,
  moderation: 1 << 2,
  expressions: 1 << 3,
  presences: 1 << 8,
  serverMessages: 1 << 9,
  serverReactions: 1 << 10,
  directMessages: 1 << 12,
  directReactions: 1 << 13,
  messageContent: 1 << 15,
};

/** The switches under Bot → Privileged Gateway Intents in the developer portal. */
export interface PrivilegedIntents {
  messageContent: boolean;
  members: boolean;
  presences: boolean;
}

export interface GatewayEvent {
  name: string;
  /** Only a session that asked for this intent gets the event. Null needs none. */
  intent: keyof typeof INTENTS | null;
  /** Decides the shard. Without a server it is the first. */
  serverId: string | undefined;
  data(intents: number): object;
}

const DISCORD_EPOCH = 1_420_070_400_000n;
/** Every number up to 16 divides it. */
const FIRST_SERVER_AGE = 720_720n * 300_000n;

/** Everything that the fake knows. The gateway and the REST routes are two views of it. */
export class World extends EventEmitter<{ dispatch: [GatewayEvent]; changed: [] }> {
  origin = "";
  token = "fake.discord.token";
  /** While true, every connection is cut. */
  down = false;
  readonly intents: PrivilegedIntents = { messageContent: true, members: false, presences: false };
  readonly servers = new Map<string, FakeServer>();
  readonly channels = new Map<string, FakeChannel>();
  readonly people = new Map<string, FakePerson>();
  readonly webhooks = new Map<string, FakeWebhook>();
  readonly files = new Map<string, { bytes: Uint8Array; mediaType: string }>();
  readonly posts: FakeMessage[] = [];
  readonly commands: FakeCommand[] = [];
  readonly calls: FakeCall[] = [];
  readonly typing: { channelId: string; at: Date }[] = [];
  #lastId = 0n;
  #serverCount = 0n;
  readonly #serverSalt = BigInt(randomInt(2 ** 22));
  readonly bot = { id: this.nextId(), name: "Troupe" };

  /** A snowflake: ids sort by age. */
  nextId(): string {
    const now = (BigInt(Date.now()) - DISCORD_EPOCH) << 22n;
    this.#lastId = now > this.#lastId ? now : this.#lastId + 1n;
    return String(this.#lastId);
  }

  /** Servers are a millisecond apart in age, so that they go to the shards in turn, beginning with the first. */
  nextServerId(): string {
    return String(((FIRST_SERVER_AGE + this.#serverCount++) << 22n) + this.#serverSalt);
  }

  dispatch(name: string, intent: GatewayEvent["intent"], data: object): void {
    const { id, guild_id }: { id?: string; guild_id?: string } = data;
    const serverId = guild_id ?? (/^GUILD_(CREATE|UPDATE|DELETE)$/.test(name) ? id : undefined);
    this.emit("dispatch", { name, intent, serverId, data: () => data });
  }

  /** Resolves with the first truthy reading, taken after each request and each change of connection. */
  async until<T>(what: string, read: () => T | undefined | false): Promise<T> {
    const signal = AbortSignal.timeout(45_000);
    for (;;) {
      const value = read();
      if (value) return value;
      await once(this, "changed", { signal }).catch(() => {
        throw new Error(`The fake Discord waited in vain for ${what}.`);
      });
    }
  }

  userPayload(id: string) {
    const person = this.people.get(id);
    return {
      id,
      username: person?.username ?? this.bot.name,
      global_name: person?.globalName ?? null,
      discriminator: "0",
      avatar: null,
      ...((person?.isBot ?? true) && { bot: true }),
    };
  }

  applicationPayload() {
    const { presences, members, messageContent } = this.intents;
    // An application under the review threshold gets the "limited" form of each flag.
    const flags = (Number(presences) << 13) | (Number(members) << 15) | (Number(messageContent) << 19);
    return { id: this.bot.id, name: this.bot.name, flags, bot_public: true, bot_require_code_grant: false };
  }
}
