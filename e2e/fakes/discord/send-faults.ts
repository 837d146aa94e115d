import { type RefusalName, rateLimited, refusal } from "./refusal.ts";

/** A route's answer that makes the server cut the connection instead. */
export const NO_RESPONSE = Symbol("no response");

type Fault = (post: () => object, channelId: string) => unknown;

export interface HeldSend {
  /** Resolves when the send has arrived and is being held. */
  reached: Promise<void>;
  release(): void;
}

/** Mishaps for the bot's next sends. Each call queues one, and each send uses up one. */
export class SendFaults {
  readonly #queue: Fault[] = [];
  readonly #limitedUntil = new Map<string, number>();

  /** Lets the send through, so that a mishap queued after it hits the following one. */
  passes(): void {
    this.#queue.push((post) => post());
  }

  fails(reason: RefusalName = "serverError"): void {
    this.#queue.push(() => {
      throw refusal(reason);
    });
  }

  /** Answers 429, and so does that channel until the time is up. */
  isRateLimited(seconds: number): void {
    this.#queue.push((_, channelId) => {
      this.#limitedUntil.set(channelId, Date.now() + seconds * 1000);
      throw rateLimited(seconds);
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
      return message ?? post();
    });
    return { reached: reached.promise, release: released.resolve };
  }

  apply(channelId: string, post: () => object): unknown {
    const waitMs = (this.#limitedUntil.get(channelId) ?? 0) - Date.now();
    if (waitMs > 0) throw rateLimited(waitMs / 1000);
    const fault = this.#queue.shift();
    return fault ? fault(post, channelId) : post();
  }
}
