import type { Inbox, IncomingMessage } from "./inbox.ts";

/** A chat platform. An adapter translates and delivers; every decision is made on this side of the contract. */
export interface Platform {
  id: string;
  label: string;
  limits: {
    maxChars: number;
    /** How long one typing signal stays visible. */
    typingMs: number;
  };
  /** The text that pings a person. */
  mention(userId: string): string;
  /** Asks who a token belongs to and whether it can work. Throws a `TroupeError` that names the remedy. */
  inspect(token: string, signal: AbortSignal): Promise<BotProfile>;
  /**
   * Feeds the inbox, reconnecting as needed, and resolves once `signal` has closed the connection. It rejects
   * with a `PlatformError` when it cannot go on; the caller starts it again if that error is retryable.
   */
  listen(token: string, inbox: Inbox, signal: AbortSignal): Promise<void>;
  /** Needs no open connection, so any process can deliver. */
  client(token: string): PlatformClient;
}

export interface BotProfile {
  userId: string;
  name: string;
  inviteUrl: string;
  /** What must be mended before the bot can work, each with its remedy. */
  problems: string[];
}

export interface OutgoingPart {
  channelId: string;
  text: string;
  replyToId?: string;
  /** The only people whom this part may ping. */
  mentionUserIds: string[];
  /** The same for every attempt at this part, so that the platform can drop a repeat. Any length. */
  idempotencyKey: string;
}

/** Each method rejects with a `PlatformError`. */
export interface PlatformClient {
  /** Resolves with the platform's id for the message. */
  send(part: OutgoingPart, signal: AbortSignal): Promise<string>;
  typing(channelId: string, signal: AbortSignal): Promise<void>;
  /** The newest messages, or those before `beforeId`, oldest first. The bot's own are included. */
  history(query: HistoryQuery, signal: AbortSignal): Promise<IncomingMessage[]>;
  /** False only when the platform says that the person is not in the space. */
  isMember(spaceId: string, userId: string, signal: AbortSignal): Promise<boolean>;
  /** Fetches an attachment that this platform announced, and refuses one past `maxBytes` before buffering it. */
  download(url: string, maxBytes: number, signal: AbortSignal): Promise<Uint8Array>;
}

export interface HistoryQuery {
  spaceId: string | null;
  channelId: string;
  beforeId?: string;
  limit: number;
}

/** A platform's refusal or failure. Its message is for admins: the cause, then the remedy. */
export class PlatformError extends Error {
  override readonly name = "PlatformError";
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(message: string, options: ErrorOptions & { retryable: boolean; retryAfterMs?: number }) {
    super(message, options);
    this.retryable = options.retryable;
    this.retryAfterMs = options.retryAfterMs;
  }
}
