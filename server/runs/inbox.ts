/**
 * What a platform tells Troupe. Every id here is the platform's own. An adapter calls these in the order in
 * which things happened and need not wait: the inbox keeps that order, and never rejects.
 */
export interface Inbox {
  /** A new session has begun, so messages may have been missed. `spaces` lists every space the bot is in. */
  connected(session: { userId: string; name: string; spaces: SessionSpace[] }): Promise<void>;
  /** The link dropped, and the adapter is restoring it. */
  interrupted(): Promise<void>;
  /** The link is back and nothing was missed. */
  resumed(): Promise<void>;
  /** The bot joined a space, or the space or its list of channels changed. */
  spaceChanged(space: IncomingSpace): Promise<void>;
  spaceLeft(spaceId: string): Promise<void>;
  /** The person left or was banned. */
  memberLeft(spaceId: string, userId: string): Promise<void>;
  message(message: IncomingMessage): Promise<void>;
}

/** A space that is down on the platform's side is known by its id alone. */
export type SessionSpace = IncomingSpace | { id: string; unavailable: true };

export interface IncomingSpace {
  id: string;
  name: string;
  description: string | null;
  /** Every category, channel and forum. Threads arrive with their messages. */
  channels: IncomingChannel[];
}

export interface IncomingChannel {
  id: string;
  kind: "category" | "channel" | "forum" | "thread";
  parentId: string | null;
  name: string;
  topic: string | null;
  position: number;
  /** Not every member of the space can read it. */
  restricted: boolean;
  ageRestricted: boolean;
}

export interface IncomingMessage {
  id: string;
  /** Null in a direct message. */
  spaceId: string | null;
  channelId: string;
  /** Present when the message was said in a thread. */
  thread?: IncomingChannel;
  author: { id: string; name: string; kind: "person" | "bot" | "self" };
  /** As the platform wrote it, with the tokens that `mentions` explains. */
  text: string;
  mentions: IncomingMention[];
  attachments: IncomingAttachment[];
  replyTo?: { id: string; toSelf: boolean };
  /** The text names the bot, itself or by the role that the platform keeps for it. */
  mentionsSelf: boolean;
  sentAt: Date;
}

export interface IncomingMention {
  /** Exactly as it stands in the text. */
  token: string;
  kind: "person" | "channel" | "role" | "self";
  id: string;
  name: string;
}

export interface IncomingAttachment {
  name: string;
  mediaType: string | null;
  bytes: number;
  url: string;
  width?: number;
  height?: number;
}
