import { boundedCache } from "../bounded-cache.ts";
import { PATTERN_LENGTH, patternProblem, readPattern } from "./pattern.ts";
import { cpuMs, eachInTime, PATTERN_MS } from "./time-limit.ts";

export interface PatternFailure {
  kind: "invalid" | "stopped" | "skipped" | "too_large";
  /** A sentence for whoever wrote the pattern. */
  message: string;
}

const STOPPED: PatternFailure = {
  kind: "stopped",
  message: `This pattern was stopped after ${PATTERN_MS} ms. Simplify it: a repeat inside a repeat is the usual cause.`,
};

export const SKIPPED: PatternFailure = {
  kind: "skipped",
  message:
    "This pattern was not run, because others had used up the time for patterns. Simplify the slow ones.",
};

/** What all the patterns of one build may spend together. */
export const regexBudget = () => ({
  ms: 4 * PATTERN_MS,
  /** For patterns seen for the first time, so that a large book's first use leaves time to match. */
  readingMs: 6 * PATTERN_MS,
  /** In characters. */
  growth: 4_000_000,
  stopped: new Set<string>(),
});
export type RegexBudget = ReturnType<typeof regexBudget>;

interface Known {
  regex: RegExp | PatternFailure;
  /** The length of the shortest text on which it was stopped. One huge message does not ban it from short ones. */
  stoppedAt: number;
  /** One stop is forgiven, since a pause for garbage collection can hit any pattern. */
  stops: number;
}

const known = boundedCache<Known>(4000);

function compile(pattern: string): Known {
  const message = patternProblem(pattern);
  const { source, flags } = readPattern(pattern);
  const regex: Known["regex"] = message ? { kind: "invalid", message } : new RegExp(source, flags);
  const compiled = { regex, stoppedAt: Number.POSITIVE_INFINITY, stops: 0 };
  return pattern.length > PATTERN_LENGTH ? compiled : known.set(pattern, compiled);
}

/** The only place where an imported pattern meets a text. `match` must have no effects, since it may be repeated. */
export function runPatterns<Job extends { pattern: string; text: string }, Value>(
  jobs: Job[],
  match: (regex: RegExp, text: string) => Value,
  budget: RegexBudget,
) {
  const readBy = cpuMs() + budget.readingMs;
  const results = jobs.map((job) => {
    const entry = known.get(job.pattern) ?? (cpuMs() < readBy ? compile(job.pattern) : undefined);
    return {
      job,
      entry,
      value: undefined as Value | undefined,
      failure: undefined as PatternFailure | undefined,
    };
  });
  budget.readingMs = readBy - cpuMs();

  const deadline = cpuMs() + budget.ms;
  eachInTime(
    results,
    (result, now) => {
      const { job, entry } = result;
      if (!entry) result.failure = SKIPPED;
      else if (!(entry.regex instanceof RegExp)) result.failure = entry.regex;
      else if (job.text.length >= entry.stoppedAt || budget.stopped.has(job.pattern))
        result.failure = STOPPED;
      else if (now >= deadline) result.failure = SKIPPED;
      else {
        entry.regex.lastIndex = 0;
        result.value = match(entry.regex, job.text);
      }
    },
    (result) => {
      result.failure = STOPPED;
      budget.stopped.add(result.job.pattern);
      if (result.entry && ++result.entry.stops > 1)
        result.entry.stoppedAt = Math.min(result.entry.stoppedAt, result.job.text.length);
    },
  );
  budget.ms = deadline - cpuMs();
  return results;
}
