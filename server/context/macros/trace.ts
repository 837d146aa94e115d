import { type Draft, mergeSources, type Sources } from "../item.ts";

/** What a text owes to its macros. */
export interface Trace {
  sources?: Partial<Sources>;
  /** Part of it was chosen by chance. */
  random?: boolean;
  /** Part of it follows the clock, the newest message or a variable that changes. */
  volatile?: boolean;
  /** It holds words that the author did not write, and that could complete a note. */
  foreign?: boolean;
  /** The variables that it read as an earlier build left them, each after its `.` or `$`. */
  carriedOver?: readonly string[];
}

export interface Traced extends Trace {
  text: string;
}

/** The list serves only a warning, so it is kept short enough to merge at every write. */
const MAX_WATCHED = 50;

export function mergeTraces(traces: readonly Trace[]): Trace {
  if (traces.length === 0) return {};
  const distinct = [...new Set(traces)];
  return {
    sources: mergeSources(distinct.map((trace) => trace.sources)),
    random: distinct.some((trace) => trace.random),
    volatile: distinct.some((trace) => trace.volatile),
    foreign: distinct.some((trace) => trace.foreign),
    carriedOver: [...new Set(distinct.flatMap((trace) => trace.carriedOver ?? []))].slice(0, MAX_WATCHED),
  };
}

export function traceOnItem({ sources, random, volatile }: Trace): Partial<Draft> {
  return {
    sources: mergeSources([sources]),
    ...(random && { randomised: true }),
    ...(volatile && { volatile: true }),
  };
}
