import { type ContextItem, sumTokens } from "../item.ts";

/**
 * Drops the oldest history until the rest fits in `room`: first the samples, then batches of messages.
 * Batches are measured from the start of the window, so a new message moves no edge and the cut stays
 * where it is for many runs.
 */
export function fitHistory(
  history: readonly ContextItem[],
  room: number,
  batchTokens: number,
): ContextItem[] {
  const edges = batchEdges(history, batchTokens);
  const lastEdge = edges.at(-1) ?? 0;
  let left = sumTokens(history);
  let date: ContextItem[] = [];

  for (const [index, item] of history.entries()) {
    // The oldest message that stays still needs the date that it came under.
    const heading = item.tag === "DATE_SPACER" ? [] : date;
    // In the newest batch, a last few messages are worth more than the cache.
    const mayCut = index > lastEdge || edges.includes(index);
    if (mayCut && left + sumTokens(heading) <= room) return [...heading, ...history.slice(index)];
    left -= item.tokens;
    if (item.tag === "DATE_SPACER") date = [item];
  }
  return sumTokens(date) <= room ? date : [];
}

function batchEdges(history: readonly ContextItem[], batchTokens: number): number[] {
  const afterSamples = history.findLastIndex((item) => item.tag === "DIALOGUE_SAMPLE") + 1;
  const edges = [0, afterSamples];
  let filled = 0;
  for (const [index, item] of history.entries()) {
    if (index < afterSamples) continue;
    if (filled >= batchTokens) {
      edges.push(index);
      filled = 0;
    }
    filled += item.tokens;
  }
  return edges;
}

/** Between a quarter and a half of the room. A power of two, so that small changes in the room leave it alone. */
export function batchSize(room: number): number {
  return 2 ** Math.floor(Math.log2(Math.max(2, room / 2)));
}
