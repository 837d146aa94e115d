import { threadCpuUsage } from "node:process";
import { createContext, Script } from "node:vm";

export const PATTERN_MS = 50;

/** Processor time, so that waiting for a busy machine counts against no pattern. */
export function cpuMs() {
  const { user, system } = threadCpuUsage();
  return (user + system) / 1000;
}

const context = createContext({ work() {} });
const script = new Script("work()");

/** The context isolates nothing here. Its timeout is the one way to interrupt a match on this thread. */
function interruptAfter(timeout: number, work: () => void) {
  context.work = work;
  try {
    script.runInContext(context, { timeout });
    return "finished";
  } catch (error) {
    const { code } = error as { code?: string };
    return code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? "interrupted" : "failed";
  } finally {
    context.work = null;
  }
}

/**
 * Runs each item, and gives up on one that takes too long or throws, as a match does that runs out of stack.
 * Items share a timer, because starting one costs more than most matches. `run` may be cut off anywhere and repeated.
 */
export function eachInTime<Item>(
  items: Item[],
  run: (item: Item, now: number) => void,
  giveUp: (item: Item) => void,
) {
  let next = 0;
  let timeout = PATTERN_MS;
  while (next < items.length) {
    const first = next;
    let running = { index: -1, since: 0 };
    const end = interruptAfter(timeout, () => {
      for (const item of items.slice(first)) {
        running = { index: next, since: cpuMs() };
        run(item, running.since);
        next++;
      }
    });
    const item = items[next];
    if (item === undefined) return;
    const used = running.index === next ? cpuMs() - running.since : 0;
    if (end === "failed" || used >= PATTERN_MS * 0.8) {
      giveUp(item);
      next++;
    } else {
      // The timer counts the time on the wall, of which this item had too little.
      timeout = next === first ? timeout * 2 : PATTERN_MS;
    }
  }
}
