import type { FetchOptions, Job } from "pg-boss";
import { PRIORITY, type Turn } from "./turn.ts";

/** Small, so that no worker takes a whole burst, and no space's burst hides another's one job for long. */
const BATCH = 8;
/** They have slots of their own, so that a reminder, or an apology for a full queue, never waits for a model. */
const SCHEDULED_SLOTS = 500;

type Taken = Pick<Job<Turn>, "data" | "groupId">;

/** Shares one worker's slots among the spaces. */
export function createSlots() {
  const held = new Map<string, number>();
  /** While there is a backlog, the spaces that have had their turn in this round. */
  const served = new Set<string>();
  const used = { reply: 0, scheduled: 0 };

  function count({ data, groupId }: Taken, change: number) {
    used[data.track ?? "reply"] += change;
    if (!groupId) return;
    const now = (held.get(groupId) ?? 0) + change;
    if (now > 0) held.set(groupId, now);
    else held.delete(groupId);
  }

  return {
    /** What to fetch next, unless there is no room for anything. */
    wanted(limit: number): (FetchOptions & { batchSize: number }) | undefined {
      const free = limit - used.reply;
      const scheduledFit = used.scheduled < SCHEDULED_SLOTS;
      if (free <= 0) return scheduledFit ? { batchSize: BATCH, minPriority: PRIORITY.scheduled } : undefined;
      // A space stops at twice what is free: two thirds if it is alone, and equal parts with others, with some left over.
      const sated = [...held].filter(([, count]) => count >= 2 * free).map(([id]) => id);
      const ignoreGroups = [...sated, ...served];
      return {
        batchSize: Math.min(BATCH, Math.ceil(free / BATCH)),
        ...(ignoreGroups.length > 0 && { ignoreGroups }),
        ...(!scheduledFit && { maxPriority: PRIORITY.reply }),
      };
    },
    /** Notes what a fetch brought, and tells whether another might bring more at once. */
    took(jobs: Taken[], { batchSize, minPriority }: FetchOptions) {
      for (const job of jobs) count(job, 1);
      if (jobs.length === batchSize) {
        for (const { groupId } of jobs) if (groupId) served.add(groupId);
        return true;
      }
      // A round ends when everybody who waits has had a turn, and not because the slots are full.
      if (minPriority || served.size === 0) return false;
      served.clear();
      return true;
    },
    release: (job: Taken) => count(job, -1),
  };
}
