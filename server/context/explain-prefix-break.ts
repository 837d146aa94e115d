import { type ContextItem, sumTokens } from "./item.ts";
import { layoutOf } from "./layout.ts";

export type PrefixBreakCause =
  | "nothing"
  | "tools"
  | "random-macro"
  | "deep-note"
  | "midnight"
  | "stride"
  | "truncation"
  | "edited-block"
  | "edited-message";

export interface PrefixBreak {
  /** The items that both prompts begin with, up to the earlier one's cache boundary. */
  sharedItems: number;
  sharedTokens: number;
  cause: PrefixBreakCause;
  sentence: string;
  /** The key of the item at fault, which may be in either prompt. */
  key: string | null;
}

/** Compares two results of `buildTurn`, and names what kept the later from reusing the earlier's cached prefix. */
export function explainPrefixBreak(
  previous: readonly ContextItem[],
  current: readonly ContextItem[],
): PrefixBreak {
  const [before, now] = [basisOf(previous), basisOf(current)];
  if (before && now && before.toolNames.join() !== now.toolNames.join()) {
    const sentence = "The list of tools changed, and it comes before everything else in the cache.";
    return { sharedItems: 0, sharedTokens: 0, cause: "tools", sentence, key: null };
  }

  const cached = prefixOf(previous);
  const differing = cached.findIndex((item, index) => sent(item) !== sent(current[index]));
  const sharedItems = differing === -1 ? cached.length : differing;
  const shared = { sharedItems, sharedTokens: sumTokens(current.slice(0, sharedItems)) };
  const [was, is] = [cached[sharedItems], current[sharedItems]];
  // A retry or an earlier branch only ends its prefix sooner.
  const endedSooner =
    is?.zone === "tail-slot" && was?.zone === "history" && sharedItems === prefixOf(current).length;
  if (!was || endedSooner) {
    return { ...shared, cause: "nothing", sentence: "Nothing broke the cached prefix.", key: null };
  }
  return { ...shared, ...blame(was, is ?? was, previous, current) };
}

function blame(
  was: ContextItem,
  is: ContextItem,
  previous: readonly ContextItem[],
  current: readonly ContextItem[],
): Pick<PrefixBreak, "cause" | "sentence" | "key"> {
  const [before, now] = [basisOf(previous), basisOf(current)];
  const removed = !current.some(({ key }) => key === was.key);
  const added = !removed && !previous.some(({ key }) => key === is.key);
  const item = added || (!removed && is.depth !== undefined) ? is : was;
  const name = `“${layoutOf(item.tag).label}”`;
  const verdict = (cause: PrefixBreakCause, sentence: string) => ({ cause, sentence, key: item.key });

  if (item.randomised || (was.key === is.key && is.randomised)) {
    return verdict("random-macro", `A random macro in ${name} chose differently.`);
  }
  if (item.zone !== "system" && before?.windowStart !== now?.windowStart) {
    return verdict(
      "stride",
      "The history window moved on by a stride, which it does now and then by design.",
    );
  }
  if (item.depth !== undefined && was.key !== is.key) {
    return verdict(
      "deep-note",
      `${name} sits at depth ${item.depth}, above the tail slot, and moves with every message.`,
    );
  }
  if (item.tag === "DATE_SPACER" && before?.day !== now?.day) {
    return verdict("midnight", "Midnight passed, so the dates in the history are worded differently.");
  }
  if (was.shortened || is.shortened || (was.key !== is.key && before?.droppedItems !== now?.droppedItems)) {
    return verdict(
      "truncation",
      "The prompt outgrew the model's window, so a different part of it was left out.",
    );
  }
  const change = removed ? "removed" : added ? "added" : was.key === is.key ? "edited" : "moved";
  return item.zone === "history" && item.tag !== "DIALOGUE_SAMPLE" && item.sources.messageIds.length > 0
    ? verdict("edited-message", `An earlier message was ${change}.`)
    : verdict("edited-block", `${name} was ${change}.`);
}

function prefixOf(items: readonly ContextItem[]): ContextItem[] {
  return items.slice(0, items.findIndex((item) => item.cacheBoundary) + 1);
}

function basisOf(items: readonly ContextItem[]) {
  return items.findLast((item) => item.trigger)?.trigger;
}

/** What a provider gets of an item. Fields are named, because storage may reorder the keys of an object. */
function sent(item: ContextItem | undefined): string {
  const media = item?.media?.map((file) => [file.id, file.handle]);
  const calls = item?.toolCalls?.map((call) => [call.id, call.output]);
  return JSON.stringify([item?.role, item?.text, media, calls]);
}
