import { TroupeError } from "../../errors.ts";

/** Lets `size` jobs run at once and `patience` more wait their turn, so that a crowd cannot take the machine. */
export function createSlots(size: number, patience: number) {
  const waiting = new Set<() => void>();
  let taken = 0;

  function turn(signal: AbortSignal) {
    if (waiting.size >= patience) {
      throw new TroupeError("rate_limited", "The sandbox is busy with other chats. Try again in a moment.");
    }
    return new Promise<void>((resolve, reject) => {
      const leave = () => {
        waiting.delete(enter);
        reject(signal.reason);
      };
      const enter = () => {
        waiting.delete(enter);
        signal.removeEventListener("abort", leave);
        resolve();
      };
      waiting.add(enter);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  return async <Result>(signal: AbortSignal, job: () => Promise<Result>) => {
    signal.throwIfAborted();
    if (taken < size) taken++;
    else await turn(signal);
    try {
      return await job();
    } finally {
      const [next] = waiting;
      if (next) next();
      else taken--;
    }
  };
}
