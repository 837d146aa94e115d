import { expect, test } from "vitest";
import { createSlots } from "./slots.ts";

const jobsOf = (groupId: string, count: number) =>
  Array.from({ length: count }, () => ({ groupId, data: { conversationId: "" } }));

/** Fetches from the queue as pg-boss would, for as long as a worker would go on. */
function drain(slots: ReturnType<typeof createSlots>, limit: number, queue: ReturnType<typeof jobsOf>) {
  const taken: typeof queue = [];
  for (let more = true; more; ) {
    const wanted = slots.wanted(limit);
    const open = wanted.minPriority ? [] : queue.filter((job) => !wanted.ignoreGroups?.includes(job.groupId));
    const jobs = open.slice(0, wanted.batchSize);
    for (const job of jobs) taken.push(...queue.splice(queue.indexOf(job), 1));
    more = slots.took(jobs, wanted);
  }
  return taken;
}

test("a space alone gets over 300 of 500 slots, and leaves room for others", () => {
  const slots = createSlots();
  const queue = jobsOf("flood", 1000);
  const { length } = drain(slots, 500, queue);
  expect(length).toBeGreaterThan(300);
  expect(length).toBeLessThan(350);
  queue.push(...jobsOf("quiet", 2));
  expect(drain(slots, 500, queue)).toEqual(jobsOf("quiet", 2));
});

test("floods get equal parts, and a job behind them is among the first", () => {
  const queue = [...jobsOf("one", 1000), ...jobsOf("two", 1000), ...jobsOf("quiet", 1)];
  const taken = drain(createSlots(), 500, queue).map(({ groupId }) => groupId);
  expect(taken.indexOf("quiet")).toBeLessThan(20);
  for (const id of ["one", "two"])
    expect(Math.abs(taken.filter((group) => group === id).length - 200)).toBeLessThan(10);
});
