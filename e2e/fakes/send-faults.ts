/** A route's answer that makes the server cut the connection instead. */
export const NO_RESPONSE = Symbol("no response");

type Fault = (post: () => unknown, channelId: string) => unknown;

/** What a platform throws. With no reason, a failure is its server's. */
interface Refusals<Reason> {
  failure(reason?: Reason): unknown;
  rateLimited(seconds: number): unknown;
}

export interface HeldSend {
  /** Resolves when the send has arrived and is being held. */
  reached: Promise<void>;
  release(): void;
}

/** Mishaps for the bot's next requests of one kind. Each call queues one, and each request uses up one. */
export class SendFaults<Reason> {
  readonly #refusals: Refusals<Reason>;
  readonly #queue: Fault[] = [];
  readonly #limitedUntil = new Map<string, number>();

  constructor(refusals: Refusals<Reason>) {
    this.#refusals = refusals;
  }

  /** Lets the send through, so that a mishap queued after it hits the following one. */
  passes(): void {
    this.#queue.push((post) => post());
  }

  fails(reason?: Reason): void {
    this.#queue.push(() => {
      throw this.#refusals.failure(reason);
    });
  }

  /** Answers 429, and so does that channel until the time is up. */
  isRateLimited(seconds: number): void {
    this.#queue.push((_, channelId) => {
      this.#limitedUntil.set(channelId, Date.now() + seconds * 1000);
      throw this.#refusals.rateLimited(seconds);
    });
  }

  /** The message is posted, but the bot never hears so. */
  losesResponse(): void {
    this.#queue.push((post) => {
      post();
      return NO_RESPONSE;
    });
  }

  /** Keeps the bot waiting until `release`. With `posted`, the message is in the channel meanwhile. */
  isHeld({ posted = false } = {}): HeldSend {
    const reached = Promise.withResolvers<void>();
    const released = Promise.withResolvers<void>();
    this.#queue.push(async (post) => {
      const message = posted ? post() : undefined;
      reached.resolve();
      await released.promise;
      return posted ? message : post();
    });
    return { reached: reached.promise, release: released.resolve };
  }

  apply(channelId: string, post: () => unknown): unknown {
    const waitMs = (this.#limitedUntil.get(channelId) ?? 0) - Date.now();
    if (waitMs > 0) throw this.#refusals.rateLimited(waitMs / 1000);
    const fault = this.#queue.shift();
    return fault ? fault(post, channelId) : post();
  }
}
