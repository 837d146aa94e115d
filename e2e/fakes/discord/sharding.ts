/** Its index, and how many there are. */
export type Shard = [number, number];

/** What is not about a server goes to the first shard. */
export const shardOf = (serverId: string | undefined, count: number) =>
  serverId ? Number((BigInt(serverId) >> 22n) % BigInt(count)) : 0;

/** Discord's rules for starting a session. Assign to change one. */
export class Sharding {
  recommended = 1;
  concurrency = 1;
  mostServers = 2500;
  /** Discord's is 5,000. It is off unless set, as a test restarts Troupe far sooner than a real process could start. */
  startGapMs = 0;
  /** How many sessions were refused for following another too closely. */
  tooSoon = 0;
  readonly #startedAt = new Map<number, number>();

  admit(asked: unknown, serverIds: string[]): Shard | "too soon" | { code: number; reason: string } {
    const [index, count] =
      Array.isArray(asked) && asked.length === 2 && asked.every(Number.isInteger) ? asked : [];
    if (!(index >= 0 && index < count)) return { code: 4010, reason: "Invalid shard." };
    if (serverIds.filter((id) => shardOf(id, count) === index).length > this.mostServers)
      return { code: 4011, reason: "Sharding required." };

    const bucket = index % this.concurrency;
    if (Date.now() - (this.#startedAt.get(bucket) ?? 0) < this.startGapMs) {
      this.tooSoon++;
      return "too soon";
    }
    this.#startedAt.set(bucket, Date.now());
    return [index, count];
  }
}
