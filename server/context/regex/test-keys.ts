import { type PatternFailure, type RegexBudget, regexBudget, runPatterns } from "./run-patterns.ts";

const count = (text: string, part: RegExp) => text.match(part)?.length ?? 0;

/** A guess at how much a pattern can backtrack. */
const risk = (pattern: string) => 10 * count(pattern, /\)[*+{]/g) + count(pattern, /[*+?{|]/g);

/** Tests `/pattern/flags` keys against a text. A key that fails does not match. */
export function testKeys(keys: Iterable<string>, text: string, budget: RegexBudget = regexBudget()) {
  // Plain keys go first, so that slow ones cannot use up their time.
  const jobs = [...new Set(keys)].map((pattern) => ({ pattern, text, risk: risk(pattern) }));
  jobs.sort((a, b) => a.risk - b.risk);
  const matched = new Set<string>();
  const failures = new Map<string, PatternFailure>();
  for (const { job, value, failure } of runPatterns(jobs, (regex) => regex.test(text), budget)) {
    if (failure) failures.set(job.pattern, failure);
    else if (value) matched.add(job.pattern);
  }
  return { matched, failures };
}
