import type { Draft } from "../item.ts";

/** How many speaker turns lie below the tail slot. */
export const TURNS_BELOW_SLOT = 4;

export const inHistory = (item: Draft) => item.zone === "history";
export const inConversation = (item: Draft) => inHistory(item) && item.tag !== "DIALOGUE_SAMPLE";
/** What a depth counts. Notices and other inserts are passed over, so they never shift a note. */
export const isDialogue = (item: Draft) => inConversation(item) && item.speakerId !== undefined;

/** Where there is no conversation yet, it is the place that one would take. */
function endOfHistory(items: readonly Draft[]): number {
  const end = items.findLastIndex(inConversation) + 1;
  if (end > 0) return end;
  const following = items.findIndex((item) => item.zone === "directives");
  return following === -1
    ? items.findLastIndex((item) => item.zone !== "system") + 1 || items.length
    : following;
}

/**
 * The index above the last speaker turns, or above the earliest if there are too few. A turn lasts until the
 * speaker's id changes. Notices have no speaker, so they neither count as a turn nor end one.
 */
export function aboveLastTurns(
  items: readonly Draft[],
  turns: number,
  within: (item: Draft) => boolean,
): number {
  let index = endOfHistory(items);
  let speaker: string | undefined;
  let seen = 0;
  for (let item = items[index - 1]; item && within(item); item = items[--index - 1]) {
    if (item.speakerId === undefined || item.speakerId === speaker) continue;
    if (++seen > turns) break;
    speaker = item.speakerId;
  }
  return index;
}

/** Puts each insert where `depth` dialogue items follow it. Too great a depth means the top of the conversation. */
export function insertAtDepths<Item extends Draft>(items: readonly Item[], inserts: readonly Item[]): Item[] {
  const placed = [...items];
  for (const insert of inserts.toSorted((a, b) => (b.depth ?? 0) - (a.depth ?? 0))) {
    placed.splice(indexAtDepth(placed, insert.depth ?? 0), 0, insert);
  }
  return placed;
}

function indexAtDepth(items: readonly Draft[], depth: number): number {
  let index: number | undefined;
  for (let at = items.length - 1, left = depth; at >= 0 && left > 0; at--) {
    const item = items[at];
    if (item && isDialogue(item)) [index, left] = [at, left - 1];
  }
  if (index === undefined) return endOfHistory(items);
  // A date stays next to the message that it introduces.
  return items[index - 1]?.tag === "DATE_SPACER" ? index - 1 : index;
}
