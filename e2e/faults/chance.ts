import { seededRandom } from "../../server/context/seeded-random.ts";

export type Chance = ReturnType<typeof chanceOf>;

export function chanceOf(seed: number) {
  const random = seededRandom(seed);
  const below = (count: number) => Math.floor(random() * count);
  return {
    below,
    between: (least: number, most: number) => least + random() * (most - least),
    odds: (share: number) => random() < share,
    pick: <T>(items: readonly T[]) => items[below(items.length)] as T,
    /** Deals every item once before any comes again, so that even a short run meets them all. */
    deck<T>(items: readonly T[]) {
      const left: T[] = [];
      return () => {
        if (left.length === 0) left.push(...items);
        return left.splice(below(left.length), 1)[0] as T;
      };
    },
  };
}
