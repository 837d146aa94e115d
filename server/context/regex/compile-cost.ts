import type { AST } from "@eslint-community/regexpp";

// V8 cannot be interrupted while it compiles, and there it follows every path through a pattern's next few
// characters: `(?:a|)` forty times over takes seconds. This estimates that work from the syntax tree, in steps
// of about 25 ns. The weights are measured on Node 24, and lean to the high side.
const AHEAD_OF_START = 8;
const AHEAD_OF_CHOICE = 4;
const MAX_UNROLLED = 6;
const CHOICE_STEPS = 1200;
const NESTING_STEPS = 200;
const REPEAT_STEPS = 3000;

/** A set becomes `branches` alternatives of two code units each. */
const NARROW = { branches: 0, steps: 40 };
const WIDE = { branches: 3, steps: 4000 };
const PROPERTY = { branches: 45, steps: 40_000 };
const STRINGS = { branches: 4000, steps: 1_200_000 };

/** What follows a point in the pattern: the steps to look 0, 1, 2… characters ahead, and its shortest match. */
interface Rest {
  steps: number[];
  least: number;
}

function rest(least: number, stepsFor: (ahead: number) => number): Rest {
  const steps = [0];
  for (let ahead = 1; ahead <= AHEAD_OF_START; ahead++) steps.push(1 + stepsFor(ahead));
  return { least, steps };
}

const look = ({ steps }: Rest, ahead: number) => steps[ahead] ?? 0;
const lookFrom = (point: Rest, most: number) => look(point, Math.max(1, Math.min(most, point.least)));
const END = rest(0, () => 0);

function weigh(raw: string, flags: string) {
  if (!/[uv]/.test(flags)) return NARROW;
  const properties = raw.match(/\\p\{/gi)?.length ?? 0;
  const astral = raw.match(/\\u\{|\\ud[89ab]|[\uD800-\uDBFF]/gi)?.length ?? 0;
  const strings = raw.match(/\\p\{(?:RGI_|Basic_Emoji|Emoji_Keycap)/g)?.length ?? 0;
  if (strings) return { ...STRINGS, steps: STRINGS.steps * strings * (flags.includes("i") ? 2 : 1) };
  if (properties) return { branches: PROPERTY.branches + astral, steps: PROPERTY.steps * properties };
  return raw.length === 1 && raw !== "." ? NARROW : { ...WIDE, branches: WIDE.branches + astral };
}

/** V8 looks ahead a little from every choice, and further from the start, where a loop soon ends the search. */
export function compileCost(pattern: AST.Pattern, flags: string) {
  // It unrolls short repeats, but stops doing so once the process has compiled many patterns.
  const unrolling = /\{\d/.test(pattern.raw) ? [3, 1] : [3];
  return Math.max(
    ...unrolling.flatMap((most) => [
      estimate(pattern, flags, "choices", most),
      estimate(pattern, flags, "start", most),
    ]),
  );
}

function estimate(pattern: AST.Pattern, flags: string, from: "choices" | "start", unrolledUpTo: number) {
  let total = 0;

  function loop(point: Rest) {
    if (from === "choices") return point;
    total += lookFrom(point, AHEAD_OF_START);
    return rest(point.least, () => 0);
  }

  function choice(ways: Rest[], depth: number) {
    const [only] = ways;
    if (only && ways.length === 1) return only;
    const least = Math.min(...ways.map((way) => way.least));
    const joined = rest(least, (ahead) => ways.reduce((sum, way) => sum + look(way, ahead), 0));
    total += CHOICE_STEPS + NESTING_STEPS * depth + lookFrom(joined, AHEAD_OF_CHOICE);
    return joined;
  }

  function either(alternatives: AST.Alternative[], next: Rest, copies: number, depth: number): Rest {
    const ways = alternatives.map(({ elements }) =>
      elements.reduceRight((after, element) => visit(element, after, copies, depth + 1), next),
    );
    return choice(ways, depth);
  }

  function repeat({ min, max, element }: AST.Quantifier, next: Rest, copies: number, depth: number) {
    total += REPEAT_STEPS;
    const optional = max - min <= 3 ? max - min : 1;
    const times = (min + optional) * copies;
    if (min > unrolledUpTo || times > MAX_UNROLLED) {
      // The compiler looks past a counted loop as if it could match nothing.
      const looped = loop(choice([visit(element, next, copies, depth), next], depth));
      return { ...looped, least: looped.least + min };
    }
    let after = next;
    for (let count = 0; count < optional; count++)
      after = choice([visit(element, after, times, depth), next], depth);
    if (max - min > 3) after = loop(after);
    for (let count = 0; count < min; count++) after = visit(element, after, times, depth);
    return after;
  }

  function visit(node: AST.Element, next: Rest, copies: number, depth: number): Rest {
    if (node.type === "Group" || node.type === "CapturingGroup")
      return either(node.alternatives, next, copies, depth);
    if (node.type === "Quantifier") return repeat(node, next, copies, depth);
    if (node.type === "Assertion") {
      if (!("alternatives" in node)) return node.kind === "start" ? next : choice([next, next], depth);
      const inside = either(node.alternatives, node.negate ? END : next, copies, depth);
      return rest(Math.max(inside.least, next.least), (ahead) => look(inside, ahead) + look(next, ahead));
    }
    if (node.type === "Backreference") return next;
    const { branches, steps } = node.type === "Character" ? NARROW : weigh(node.raw, flags);
    const set = rest(
      next.least + 1,
      (ahead) => look(next, ahead - 1) + branches * (1 + look(next, ahead - 2)),
    );
    total += steps + (branches ? lookFrom(set, AHEAD_OF_CHOICE) : 0);
    // Each string of a set such as `[\q{a|bc}]` is an alternative, and may be empty.
    if (!node.raw.includes("\\q{")) return set;
    return choice([set, ...node.raw.split(/\||\\q/).map(() => next)], depth);
  }

  const start = either(pattern.alternatives, END, 1, 0);
  return total + (from === "start" ? lookFrom(start, AHEAD_OF_START) : 0);
}
