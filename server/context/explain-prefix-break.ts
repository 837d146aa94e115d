import { blameDepthLimit, blameOriginal } from "./blame-rewriting.ts";
import { type ContextItem, type PromptBasis, sumTokens } from "./item.ts";
import { layoutOf } from "./layout.ts";

export type PrefixBreakCause =
  | "nothing"
  | "tools"
  | "random-macro"
  | "changing-macro"
  | "lore"
  | "deep-note"
  | "regex-depth"
  | "midnight"
  | "stride"
  | "persona"
  | "history-size"
  | "time-zone"
  | "images"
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
  const otherTools = changed("toolNames", before, now);
  if (otherTools || changed("toolsDigest", before, now)) {
    const what = otherTools ? "The list of tools" : "A tool's definition";
    const sentence = `${what} changed, and it comes before everything else in the cache.`;
    return { sharedItems: 0, sharedTokens: 0, cause: "tools", sentence, key: null };
  }

  const cached = prefixOf(previous);
  const differing = cached.findIndex((item, index) => sent(item) !== sent(current[index]));
  const sharedItems = differing === -1 ? cached.length : differing;
  const shared = { sharedItems, sharedTokens: sumTokens(current.slice(0, sharedItems)) };
  const [was, is] = [cached[sharedItems], current[sharedItems]];
  // A retry or an earlier branch only ends its prefix sooner.
  const endedSooner =
    is?.zone === "tail-slot" &&
    was?.zone === "history" &&
    sharedItems === prefixOf(current).length &&
    !changed("windowStart", before, now) &&
    (now?.droppedItems ?? 0) <= (before?.droppedItems ?? 0);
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
  const name = `“${item.label ?? layoutOf(item.tag).label}”`;
  const verdict = (cause: PrefixBreakCause, sentence: string) => ({ cause, sentence, key: item.key });

  if (changed("personaDigest", before, now)) {
    return verdict("persona", "Another persona is answering, and it has a prompt of its own.");
  }
  const inherited = blameOriginal(was, is);
  if (inherited) return { ...inherited, key: item.key };
  if (was.key === is.key && was.randomised && is.randomised && was.templateDigest === is.templateDigest) {
    return verdict("random-macro", `A random macro in ${name} chose differently.`);
  }
  if (
    was.key === is.key &&
    (was.volatile || is.volatile) &&
    was.templateDigest &&
    was.templateDigest === is.templateDigest
  ) {
    return verdict("changing-macro", `A macro in ${name} has a new value.`);
  }
  if (
    item.depth === undefined &&
    [was, is].some(({ loreKeys, volatile, zone }) => loreKeys && volatile && zone !== "tail-slot")
  ) {
    return verdict("lore", "Other lore entries fired, and they are placed above the cache boundary.");
  }
  const windowMoved = changed("windowStart", before, now);
  if (
    item.zone !== "system" &&
    changed("historySize", before, now) &&
    (windowMoved || item.tag === "PARTICIPANTS")
  ) {
    return verdict(
      "history-size",
      "The history size was changed, so the history window holds other messages.",
    );
  }
  if (item.zone !== "system" && windowMoved) {
    return verdict(
      "stride",
      "The history window moved on by a stride, which it does now and then by design.",
    );
  }
  if ([was.tag, is.tag].includes("DATE_SPACER") && changed("timeZone", before, now)) {
    return verdict("time-zone", "The time zone was changed, so the dates in the history fall differently.");
  }
  if (was.key === is.key && was.text === is.text && crowdedOut(was) !== crowdedOut(is)) {
    return verdict(
      "images",
      "The number of images crossed the limit, so other images are left out than before.",
    );
  }
  const scripted = blameDepthLimit(was, is, before, now);
  if (scripted) return { ...scripted, key: item.key };
  const depthIn = (items: readonly ContextItem[]) => items.find(({ key }) => key === item.key)?.depth;
  const sameDepth = (depthIn(previous) ?? item.depth) === depthIn(current);
  if (item.depth !== undefined && was.key !== is.key && sameDepth) {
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

function changed(field: keyof PromptBasis, before?: PromptBasis, now?: PromptBasis): boolean {
  const [was, is] = [before?.[field], now?.[field]];
  return was !== undefined && is !== undefined && String(was) !== String(is);
}

/** Unreadable images do not count: one reads the same before and after it is marked. */
function crowdedOut(item: ContextItem | undefined): number {
  return item?.media?.filter(({ withheld }) => withheld === "too-many").length ?? 0;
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
  return JSON.stringify([item?.role, item?.text, media, crowdedOut(item), calls]);
}
