import type { Activation } from "./activation.ts";
import type { Candidate } from "./compile-book.ts";
import type { LoreSettings } from "./lore-schema.ts";
import type { Ranking } from "./rank-entries.ts";
import type { Scan } from "./scan.ts";

interface Turn {
  settings: LoreSettings;
  ranking: Ranking;
  scan: Scan;
  activation: Activation;
  textOf: (candidate: Candidate) => string;
}

/**
 * The first pass asks every entry. A later one asks only those for which something has changed, so that a long
 * chain of entries costs no more than its length.
 */
export function runPasses({ settings, ranking, scan, activation, textOf }: Turn): void {
  const delayed = Map.groupBy(
    ranking.all.filter(({ compiled: { entry } }) => entry.enabled && entry.delayUntilRecursion > 0),
    ({ compiled }) => compiled.entry.delayUntilRecursion,
  );
  const levels = [...delayed.keys()].sort((a, b) => b - a);
  const openLevel = () => {
    activation.level = levels.pop() ?? 0;
    return delayed.get(activation.level) ?? [];
  };
  const affectedBy = (keys: string[]) => new Set([...ranking.owning(keys), ...activation.waiting]);

  let opened = openLevel();
  let fired = activation.pass(ranking.all);
  // An entry may have one key in an older message and another in the lore, and only a recursive pass sees both.
  let deeperKeys: string[] = [];

  for (let steps = 1; !activation.overflowed; ) {
    const feeding = fired.filter(({ compiled }) => !compiled.entry.preventRecursion);
    const mayRecurse = settings.maxSteps === 0 || steps < settings.maxSteps;
    const deeper =
      !(mayRecurse && feeding.length > 0) && activation.fired.size < settings.minActivations && scan.deepen();

    if (deeper) {
      scan.recursive = false;
      deeperKeys = deeperKeys.concat(deeper);
      fired = activation.pass(affectedBy(deeper));
    } else if (mayRecurse && (feeding.length > 0 || levels.length > 0)) {
      if (feeding.length === 0) opened = opened.concat(openLevel());
      const keys = scan.addLore(
        feeding.map((candidate) => ({ compiled: candidate.compiled, expanded: textOf(candidate) })),
      );
      const considered = affectedBy([...keys, ...deeperKeys]);
      for (const entry of opened) considered.add(entry);
      opened = [];
      deeperKeys = [];
      scan.recursive = true;
      fired = activation.pass(considered);
      steps++;
    } else {
      return;
    }
  }
}
