/** What a fault run leaves behind, as plain values. Times are in milliseconds, and personas go by name. */
export interface Evidence {
  /** In the order in which they were sent. */
  asked: Asked[];
  generations: Generation[];
  /** All that the bot and its webhooks ever posted, oldest first. */
  posts: Post[];
  records: Recorded[];
}

export interface Asked {
  number: number;
  messageId: string;
  channelId: string;
  personId: string;
  calls: string[];
  needsApproval: boolean;
  /** No gateway was connected. */
  duringDowntime: boolean;
}

/** One request to the model. Each word of its text names it, so any fragment in a channel can be traced. */
export interface Generation {
  id: number;
  question: number;
  persona: string;
  text: string;
  startedAt: number;
  /** How the model failed it. */
  mishap?: string;
  /** When a worker was killed in the middle of it. */
  cutAt?: number;
}

export interface Post {
  channelId: string;
  /** The name that a webhook showed, or null for the bot. */
  speaker: string | null;
  replyToId?: string;
  /** Every text that it has had, the present one last. */
  versions: string[];
  removed: boolean;
}

/** A run or a silence, from the database. Of these the checker believes only the reasons. */
export interface Recorded {
  messageId: string;
  /** Null for a silence, which stands for every persona that was called. */
  persona: string | null;
  reason: string | null;
  open: boolean;
  /** How often its reply is in the conversation's history. */
  logged: number;
}

export const wordOf = (generation: number, index: number) =>
  `g${String(generation).padStart(5, "0")}w${index}`;

export const generationsIn = (text: string) => [
  ...new Set([...text.matchAll(/\bg(\d{5})w/g)].map(([, id]) => Number(id))),
];

export const keyOf = (question: number, persona: string) => `#${question} ${persona}`;
