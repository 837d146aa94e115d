import { expect, test } from "vitest";
import { SUPERSEDED } from "../../server/runs/stop-runs.ts";
import { checkOutcomes, REPLIED } from "./check-outcomes.ts";
import { type Evidence, type Post, wordOf } from "./evidence.ts";
import { planQuestions } from "./plan.ts";
import { timeRestarts } from "./time-restarts.ts";

const words = (generation: number, ...places: number[]) =>
  places.map((at) => wordOf(generation, at)).join(" ");
const post = (speaker: string | null, replyToId: string | undefined, ...versions: string[]): Post => ({
  channelId: "general",
  speaker,
  replyToId,
  versions,
  removed: false,
});

/**
 * 1 calls Alder and waits for an approval. 2 calls Moss, whose reply in two parts is cut off and written again.
 * The model refuses 3, and 4 gives way to 5, which names Alder alone.
 */
function goodRun(): Evidence {
  const ask = (number: number, personId: string, persona: string) => ({
    ...{ number, messageId: `m${number}`, channelId: "general", personId, calls: [persona] },
    ...{ needsApproval: number === 1, duringDowntime: false },
  });
  const write = (id: number, question: number, persona: string, more = {}) => ({
    ...{ id, question, persona, text: words(id, 0, 1, 2), startedAt: id * 10_000 },
    ...more,
  });
  const record = (number: number, persona: string, reason: string | null = null) => ({
    ...{ messageId: `m${number}`, persona, reason, open: false, logged: reason ? 0 : 1 },
  });
  return {
    asked: [
      ask(1, "ada", "Alder"),
      ask(2, "bo", "Moss"),
      ask(3, "cy", "Alder"),
      ask(4, "di", "Fern"),
      ask(5, "di", "Alder"),
    ],
    generations: [
      write(0, 2, "Moss", { cutAt: 1000 }),
      write(1, 2, "Moss"),
      write(2, 3, "Alder", { mishap: "refusal" }),
      write(3, 5, "Fern"),
      write(4, 5, "Alder"),
      write(5, 1, "Alder"),
    ],
    posts: [
      post(null, "m1", "**Alder** asked to use **Dice**."),
      post("Moss", undefined, words(0, 0), words(1, 0, 1)),
      post("Moss", undefined, words(1, 2)),
      post(null, "m3", "I can't answer right now."),
      post("Fern", undefined, words(3, 0, 1, 2)),
      post(null, "m5", words(4, 0, 1, 2)),
      post(null, "m1", words(5, 0, 1, 2)),
    ],
    records: [
      record(1, "Alder"),
      record(2, "Moss"),
      record(3, "Alder", "Refused."),
      record(4, "Fern", SUPERSEDED),
      record(5, "Fern"),
      record(5, "Alder"),
    ],
  };
}

test("a good run has one outcome for each call, and no violation", () => {
  const { outcomes, violations } = checkOutcomes(goodRun());
  expect(violations).toEqual([]);
  expect([...outcomes.values()]).toEqual([REPLIED, REPLIED, "Refused.", SUPERSEDED, REPLIED, REPLIED]);
});

const move = ({ posts }: Evidence, from: number, to: number) => posts.splice(to, 0, ...posts.splice(from, 1));

test.each<[string, string, (run: Evidence) => unknown]>([
  ["no outcome", "a reply that only the database knows of", (run) => run.posts.splice(5, 1)],
  [
    "no outcome",
    "a message that was never stored",
    (run) => run.asked.push({ ...run.asked[1], number: 6, messageId: "m6" }),
  ],
  ["no outcome", "a persona that gave way and was then forgotten", (run) => run.posts.splice(4, 1)],
  ["two outcomes", "a reply beside a reason", (run) => (run.records[1].reason = "Refused.")],
  ["two outcomes", "two runs", (run) => run.records.push(run.records[1])],
  ["unfounded reason", "a failure that no model had", (run) => (run.generations[2].mishap = undefined)],
  [
    "unfounded reason",
    "an unexpected error",
    (run) => (run.records[2].reason = "Something unexpected went wrong."),
  ],
  ["unfounded reason", "giving way to nothing", (run) => (run.asked[4].personId = "ed")],
  ["partial text", "a missing part", (run) => run.posts.splice(2, 1)],
  ["partial text", "parts of two attempts", (run) => run.posts[2].versions.push(words(0, 2))],
  ["partial text", "a fragment beside a reason", (run) => run.posts.push(post(null, "m3", words(2, 0)))],
  ["partial text", "parts in the wrong order", (run) => move(run, 2, 1)],
  ["said twice", "a repeated part", (run) => run.posts.splice(2, 0, { ...run.posts[2] })],
  [
    "said twice",
    "an attempt left standing",
    (run) => run.posts.splice(1, 0, post("Moss", undefined, words(0, 0))),
  ],
  [
    "not edited in place",
    "an attempt removed and posted anew",
    (run) => run.posts.splice(1, 0, { ...post("Moss", undefined, words(0, 0)), removed: true }),
  ],
  ["misplaced", "another speaker", (run) => (run.posts[4].speaker = "Moss")],
  ["misplaced", "another channel", (run) => (run.posts[4].channelId = "cellar")],
  ["misplaced", "a reply to another message", (run) => (run.posts[5].replyToId = "m2")],
  ["out of order", "a later reply first", (run) => move(run, 4, 1)],
  ["out of order", "a reply between the parts of another", (run) => move(run, 6, 2)],
  ["out of order", "a late reply that waited for nothing", (run) => (run.asked[0].needsApproval = false)],
  ["wrong history", "a reply that is logged twice", (run) => (run.records[1].logged = 2)],
  ["stray post", "a second card", (run) => run.posts.push({ ...run.posts[0] })],
  ["stray post", "a notice for a message that was answered", (run) => (run.posts[3].replyToId = "m5")],
  ["stray post", "words of no reply", (run) => run.posts.push(post(null, undefined, "Hello"))],
])("%s: %s", (rule, _, doctor) => {
  const run = goodRun();
  doctor(run);
  expect(checkOutcomes(run).violations.map((violation) => violation.rule)).toContain(rule);
});

test("a restart is timed from the kill, or from the end of the last outage before it", () => {
  const { generations } = goodRun();
  expect(timeRestarts(generations, [])).toEqual([9000]);
  const outages = [1000, 20_000].map((from) => ({ from, to: from + 5000 }));
  expect(timeRestarts(generations, outages)).toEqual([4000]);
});

test("a seed always gives the same plan, and another gives another", () => {
  const plan = (seed: number) => planQuestions({ seed, messages: 200, perSecond: 8, servers: 2 });
  expect(plan(1).questions).toHaveLength(200);
  expect(plan(1)).toEqual(plan(1));
  expect(plan(2)).not.toEqual(plan(1));
});
