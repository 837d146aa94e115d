/** Lets a loop sleep until something happens. A ring that comes while the loop is busy is kept for its next wait. */
export function createAlarm() {
  let rung = false;
  let wake: (() => void) | undefined;

  return {
    ring() {
      rung = true;
      wake?.();
    },
    /** Resolves on a ring, after `ms`, or on abort, and tells whether it rang. */
    async wait(ms: number, signal: AbortSignal) {
      if (!rung && !signal.aborted) {
        const { promise, resolve } = Promise.withResolvers<void>();
        const woken = () => resolve();
        const timer = Number.isFinite(ms) ? setTimeout(woken, ms) : undefined;
        wake = woken;
        signal.addEventListener("abort", woken);
        await promise;
        clearTimeout(timer);
        signal.removeEventListener("abort", woken);
      }
      const rang = rung;
      rung = false;
      return rang;
    },
  };
}

/** Sleeps for `ms`, or until the signal aborts. */
export async function pause(ms: number, signal: AbortSignal) {
  await createAlarm().wait(ms, signal);
}
