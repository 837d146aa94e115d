import type { APIUser, GatewayDispatchPayload, GatewayReadyDispatchData } from "discord.js";
import type { Inbox } from "../../server/runs/inbox.ts";
import { PlatformError } from "../../server/runs/platform.ts";
import type { DiscordApi } from "./api.ts";
import { toPlatformError } from "./errors.ts";
import type { ChannelData, Guild } from "./guild.ts";
import { type MessageData, translateMessage } from "./translate-message.ts";
import { updateGuilds } from "./update-guilds.ts";

/** How long a new session waits for the next of the servers that it was promised. */
const GUILD_WAIT_MS = 15_000;

type FeedEvent = GatewayDispatchPayload | { t: "INTERRUPTED" } | { t: "GUILD_WAIT_OVER" };

interface FeedOptions {
  api: DiscordApi;
  inbox: Inbox;
  signal: AbortSignal;
  onFailure(error: PlatformError): void;
}

/** A session whose servers are still arriving. Other events wait, so that the inbox hears `connected` first. */
interface Opening {
  self: APIUser;
  guildIds: Set<string>;
  awaited: Set<string>;
  held: FeedEvent[];
  timer: NodeJS.Timeout;
}

/** Turns gateway events into inbox calls, strictly in order. */
export class EventFeed {
  readonly #options: FeedOptions;
  readonly #guilds = new Map<string, Guild>();
  #self: APIUser | undefined;
  #opening: Opening | undefined;
  #queue = Promise.resolve();

  constructor(options: FeedOptions) {
    this.#options = options;
  }

  push(event: FeedEvent): void {
    this.#queue = this.#queue
      .then(() => this.#handle(event))
      .catch((cause) => {
        const message = `Troupe could not read Discord's ${event.t} event. If it happens again, update Troupe.`;
        this.#options.onFailure(
          cause instanceof PlatformError ? cause : new PlatformError(message, { retryable: true, cause }),
        );
      });
  }

  async #handle(event: FeedEvent): Promise<void> {
    if (this.#options.signal.aborted) return;
    const opening = this.#opening;
    if (event.t === "READY") {
      if (opening) await this.#announce(opening);
      await this.#open(event.d);
    } else if (!opening) {
      await this.#pass(event);
    } else if (event.t === "GUILD_WAIT_OVER") {
      await this.#announce(opening);
    } else if (
      (event.t === "GUILD_CREATE" || event.t === "GUILD_DELETE") &&
      opening.awaited.delete(event.d.id)
    ) {
      if (updateGuilds(this.#guilds, event)?.left) opening.guildIds.delete(event.d.id);
      opening.timer.refresh();
      if (opening.awaited.size === 0) await this.#announce(opening);
    } else {
      opening.held.push(event);
    }
  }

  async #open({ user, guilds }: GatewayReadyDispatchData): Promise<void> {
    const ids = guilds.map((guild) => guild.id);
    const timer = setTimeout(() => this.push({ t: "GUILD_WAIT_OVER" }), GUILD_WAIT_MS).unref();
    this.#self = user;
    this.#guilds.clear();
    this.#opening = { self: user, guildIds: new Set(ids), awaited: new Set(ids), held: [], timer };
    if (ids.length === 0) await this.#announce(this.#opening);
  }

  async #announce({ self, guildIds, held, timer }: Opening): Promise<void> {
    clearTimeout(timer);
    this.#opening = undefined;
    const spaces = [...guildIds].map(
      (id) => this.#guilds.get(id)?.toSpace() ?? { id, unavailable: true as const },
    );
    void this.#options.inbox.connected({ userId: self.id, name: self.username, spaces });
    for (const event of held) await this.#handle(event);
  }

  async #pass(event: FeedEvent): Promise<void> {
    const { inbox } = this.#options;
    switch (event.t) {
      case "MESSAGE_CREATE":
        return this.#passMessage(event.d);
      case "INTERRUPTED":
        return void inbox.interrupted();
      case "RESUMED":
        return void inbox.resumed();
      case "GUILD_BAN_ADD":
      case "GUILD_MEMBER_REMOVE":
        return void inbox.memberLeft(event.d.guild_id, event.d.user.id);
      case "GUILD_WAIT_OVER":
        return;
      default: {
        const { changed, left } = updateGuilds(this.#guilds, event) ?? {};
        if (changed) void inbox.spaceChanged(changed.toSpace());
        if (left) void inbox.spaceLeft(left);
      }
    }
  }

  async #passMessage(data: MessageData): Promise<void> {
    const { api, inbox, signal } = this.#options;
    const guild = this.#guilds.get(data.guild_id ?? "");
    if (guild && !guild.channels.has(data.channel_id)) {
      // A thread that was never announced. Without it, nobody knows who may read the message.
      try {
        guild.channels.set(
          data.channel_id,
          await api.get<ChannelData>(`/channels/${data.channel_id}`, signal),
        );
      } catch (error) {
        if (toPlatformError(error).retryable) throw error;
        return;
      }
    }
    const message = this.#self && translateMessage(data, { self: this.#self, guild });
    if (message) void inbox.message(message);
  }
}
