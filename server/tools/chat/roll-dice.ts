import { TroupeError } from "../../errors.ts";

const MAX_DICE = 100;
const MAX_SIDES = 1_000_000;
const TERM = /([+-])(?:(\d*)d(\d+|%)(?:(kh|kl|k|dh|dl)(\d*))?|(\d{1,9}))(?=[+-]|$)/gy;

const refusal = (cause: string) => new TroupeError("invalid", `${cause} Write it like 2d6+3, d20 or 4d6kh3.`);

/** Throws the dice of a notation such as `2d6+3` or `4d6kh3`. `roll` gives a whole number from 1 to `sides`. */
export function rollDice(notation: string, roll: (sides: number) => number) {
  const signed = notation
    .toLowerCase()
    .replace(/\s*([+-])\s*/g, "$1")
    .trim()
    .replace(/^(?![+-])/, "+");
  const terms = [...signed.matchAll(TERM)];
  if (terms.map(([whole]) => whole).join("") !== signed) throw refusal("That is not dice notation.");
  const dice = terms.reduce((sum, [, , count, sides]) => sum + (sides ? Number(count || 1) : 0), 0);
  if (dice < 1 || dice > MAX_DICE) throw refusal(`A roll takes 1 to ${MAX_DICE} dice.`);

  let total = 0;
  const shown = terms.map(([, sign, count, sides, rule, amount, bonus]) => {
    const { value, text } = sides
      ? throwDice(Number(count || 1), sides === "%" ? 100 : Number(sides), rule, Number(amount || 1), roll)
      : { value: Number(bonus), text: String(Number(bonus)) };
    total += sign === "-" ? -value : value;
    return `${sign} ${text}`;
  });
  return { total, working: shown.join(" ").replace(/^\+ /, "") };
}

function throwDice(
  count: number,
  sides: number,
  rule: string | undefined,
  amount: number,
  roll: (sides: number) => number,
) {
  if (sides < 1 || sides > MAX_SIDES)
    throw refusal(`A die has 1 to ${MAX_SIDES.toLocaleString("en")} sides.`);
  const keep = !rule ? count : rule.startsWith("k") ? amount : count - amount;
  if (keep < 1 || keep > count) throw refusal("Keep at least one die, and no more than were thrown.");
  const thrown = Array.from({ length: count }, () => ({ face: roll(sides) }));
  const keepsLow = rule === "kl" || rule === "dh";
  const kept = thrown.toSorted((a, b) => (keepsLow ? a.face - b.face : b.face - a.face)).slice(0, keep);
  return {
    value: kept.reduce((sum, { face }) => sum + face, 0),
    text: `[${thrown.map((die) => (kept.includes(die) ? die.face : `${die.face} dropped`)).join(", ")}]`,
  };
}
