/** For a platform that divides a bot's spaces among several connections. */
export interface Sharding {
  /** How many shards the bot should have now, and how many may start a session at once. */
  plan(token: string, signal: AbortSignal): Promise<ShardPlan>;
  /** The shard that hears a space, or with null direct messages. */
  shardOf(spaceId: string | null, count: number): number;
  /** The least time between two new sessions of shards whose indexes are equal modulo `concurrency`. */
  startGapMs: number;
}

export interface ShardPlan {
  count: number;
  concurrency: number;
}

/** The part of a bot that one call of `listen` is to serve. */
export interface Shard {
  index: number;
  count: number;
  /** Resolves when no other shard, in any process, stands in the way of a new session. */
  waitToStart(signal: AbortSignal): Promise<void>;
  /** The session has begun, or failed to, so the gap to the next counts from now. */
  started(): void;
  /** The platform refuses this number of shards, so the plan is to be asked for again. */
  outgrown(): void;
}

/** What an adapter's copies in several processes must count together. Each method rejects if the database is away. */
export interface SharedCounters {
  /**
   * Takes one of `count` turns in `ms` and resolves with 0, or with how long it is until there may be one. With
   * `most`, only while fewer than that many are taken.
   */
  tryTurn(key: string, limit: { count: number; ms: number }, most?: number): Promise<number>;
  /** Gives no turn for this long. */
  hold(key: string, ms: number): Promise<void>;
  raise(key: string, value: number): Promise<void>;
  /** The highest value that was raised. */
  highest(key: string): Promise<number | undefined>;
}
