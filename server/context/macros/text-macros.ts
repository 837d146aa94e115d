import { seededRandom } from "../seeded-random.ts";
import { digest } from "../text/digest.ts";
import { type Macro, TRIM, type Traces } from "./macro-scope.ts";
import { choose } from "./scopes.ts";

const MAX_REPEATS = 1000;
const DICE = /^(?:(\d{0,3})d)?(\d{1,9})([+-]\d{1,9})?$/i;
const BY_CHANCE = { random: true };

const nothing: Macro = () => "";

const repeated =
  (text: string): Macro =>
  ([count]) =>
    text.repeat(count && /^\d+$/.test(count()) ? Math.min(MAX_REPEATS, Number(count())) : 1);

/** Those that need nothing but their arguments. A comment never asks for its own, so nothing in it runs. */
export const TEXT_MACROS = new Map<string, Macro>([
  ...["//", "comment", "noop", "banned", "hidden_key"].map((name) => [name, nothing] as const),
  ["trim", TRIM],
  ["newline", repeated("\n")],
  ["space", repeated(" ")],
  ["reverse", (_, { rest }) => [...rest(0)].reverse().join("")],
]);

export function chanceMacros(random: () => number, seed: string, traces: Traces): Map<string, Macro> {
  const digests = new Map<string, string>();
  const draw = () => {
    traces.push(BY_CHANCE);
    return random();
  };
  const pick: Macro = (args, { source, call }) => {
    const known = digests.get(source) ?? digest(source);
    digests.set(source, known);
    return choose(args, seededRandom(Number.parseInt(digest(`${seed} ${known} ${call.start}`), 36)));
  };
  const roll: Macro = ([formula]) => {
    const [, count, sides, bonus = 0] = DICE.exec(formula?.().replaceAll(" ", "") ?? "") ?? [];
    const dice = Number(count || 1);
    if (!(Number(sides) > 0 && dice > 0)) return "";
    traces.push(BY_CHANCE);
    let total = Number(bonus);
    for (let die = 0; die < dice; die++) total += 1 + Math.floor(random() * Number(sides));
    return String(total);
  };
  return new Map([
    ["random", (args) => choose(args, draw)],
    ["pick", pick],
    ["roll", roll],
  ]);
}
