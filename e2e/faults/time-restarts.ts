import type { Generation } from "./evidence.ts";

/**
 * For each reply that a kill cut off, how long a worker and the database had been there when the model was asked
 * again. One that never started again, as when its person wrote meanwhile, is left to the check of outcomes.
 */
export function timeRestarts(generations: Generation[], outages: { from: number; to: number }[]) {
  return generations.flatMap(({ id, question, persona, cutAt }) => {
    const again =
      cutAt && generations.find((one) => one.id > id && one.question === question && one.persona === persona);
    if (!again) return [];
    const ends = outages.filter(({ from }) => from < again.startedAt).map(({ to }) => to);
    return Math.max(0, again.startedAt - Math.max(cutAt, ...ends));
  });
}
