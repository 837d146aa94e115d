import type { Message } from "../../conversations/conversation.ts";

/** A pause this long outlasts any provider's cache, so a note can move above the history for free. */
const LULL_MS = 60 * 60_000;

interface Stride {
  start: number;
  size: number;
}

/**
 * The note that was the newest at `coldAt`, when the cache was last lost, is stale if it lies before `staleBefore`.
 * Neither moves within a stride but for a lull, so the stale note holds still in the prefix.
 */
export function staleMarks(
  history: readonly Pick<Message, "position" | "sentAt">[],
  { start, size }: Stride,
) {
  const inOrder = history.toSorted((a, b) => a.position - b.position);
  const afterLull =
    inOrder.findLast(
      ({ sentAt }, index) => sentAt.getTime() - (inOrder[index - 1]?.sentAt ?? sentAt).getTime() >= LULL_MS,
    )?.position ?? 0;
  return {
    staleBefore: Math.max(start, afterLull),
    coldAt: Math.max(start > 0 ? start + size - 1 : 0, afterLull),
  };
}
