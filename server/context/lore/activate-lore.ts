import { expandIdentity } from "../macros/expand-identity.ts";
import { Activation } from "./activation.ts";
import type { Candidate } from "./compile-book.ts";
import { isSteady } from "./conditions.ts";
import type { ActiveLore, LoreInput, LoreResult, LoreVerdict, LoreWorld } from "./lore-types.ts";
import { clipped, titleOf } from "./phrases.ts";
import { placeEntries } from "./place-entries.ts";
import { rankEntries } from "./rank-entries.ts";
import { runPasses } from "./run-passes.ts";
import { Scan } from "./scan.ts";
import { runningTimers, startTimers } from "./timers.ts";

/** Picks the entries of a turn and says why. It changes nothing: the caller stores the timers, or does not. */
export function activateLore(input: LoreInput, world: LoreWorld): LoreResult {
  const { settings, names } = input;
  const ranking = rankEntries(input.books);
  const { kept, ends } = runningTimers(input, ranking.all);
  const expand = (text: string) => expandIdentity(text, names);
  const scan = new Scan(input, ranking.books, expand);

  // A speaker with a longer name must not be what pushes a cached entry out of the budget.
  const textOf = ({ compiled }: Candidate) =>
    settings.placement === "slot" && isSteady(compiled)
      ? expandIdentity(compiled.text, { char: names.char, user: "User" })
      : expand(compiled.text);
  const activation = new Activation(input, world, scan, ends, textOf);
  runPasses({ settings, ranking, scan, activation, textOf });

  const fired = ranking.all.filter((candidate) => activation.fired.has(candidate));
  const placed = placeEntries(fired, input, world);
  const active: ActiveLore[] = [];
  const verdicts: LoreVerdict[] = [];
  for (const candidate of ranking.all) {
    const { book, compiled } = candidate;
    const reason = activation.reasons.get(candidate);
    const lore = placed.get(candidate);
    const unused = lore && whyUnused(lore);
    const why = reason ? `${reason}${unused ? `, but ${unused}` : ""}.` : scan.patterns.problem(compiled);
    if (!why) continue;
    if (lore && !unused) active.push(lore);
    verdicts.push({
      bookId: book.id,
      bookName: clipped(book.name),
      entryId: compiled.entry.id,
      title: titleOf(compiled),
      key: lore && !unused ? lore.key : null,
      why,
    });
  }
  const started = fired.flatMap((candidate) =>
    ends.sticky.has(candidate) ? [] : startTimers(candidate, input.length),
  );
  return { active: active.sort((a, b) => a.order - b.order), timers: [...kept, ...started], verdicts };
}

function whyUnused({ text, position, outlet }: ActiveLore): string | undefined {
  if (!text.trim()) return "it has no text";
  return position === "outlet" && !outlet.trim() ? "its outlet has no name" : undefined;
}
