import type { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import type { Database } from "../../../db/database.ts";
import type { Events } from "../../events.ts";

export const TURNS = "turns";
export const ABANDONED = "abandoned-turns";

export const PRIORITY = { reply: 0, scheduled: 1 };

/**
 * A job names only a conversation. Its handler takes the oldest work there, so order never rests on the jobs'. A
 * reply's job has its space as its group.
 */
export interface Turn {
  conversationId: string;
  track?: Track;
}

/** Scheduled messages have a line of their own, so that none waits behind a reply that is being written. */
export type Track = "scheduled";

export interface QueueParts {
  boss: PgBoss;
  database: Database;
  events: Events;
  log: Logger;
}
