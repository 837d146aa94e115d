import type { ContextItem } from "../context/index.ts";

/** The only strings that a frame keeps. None of them is anybody's words. */
const FRAMING = ["role", "type", "ttl"];

const isGap = (key: string, value: unknown): value is string =>
  typeof value === "string" && !FRAMING.includes(key);

/**
 * Most of a request's messages only wrap the text of items. Such a piece is stored as its frame, which all share,
 * and the places of those items. Any other has no frame, and is stored whole.
 */
export function framer(items: readonly ContextItem[]) {
  const places = new Map<string, number | null>();
  for (const [at, { text, media, toolCalls }] of items.entries()) {
    // Of two with the same words, a deletion may take either.
    places.set(text, places.has(text) || media?.length || toolCalls?.length ? null : at);
  }

  return (piece: unknown) => {
    const held: (number | null | undefined)[] = [];
    const json = JSON.stringify(piece, (key, value: unknown) => {
      if (!isGap(key, value)) return value;
      held.push(places.get(value));
      return "";
    });
    const itemPlaces = held.filter((at) => typeof at === "number");
    if (held.length === 0 || itemPlaces.length < held.length) return undefined;
    return { frame: JSON.parse(json) as unknown, itemPlaces };
  };
}

/** In a prompt's list of request pieces, an item's place follows its frame as a negative number. */
export const asReference = (place: number) => -1 - place;

/** The request's pieces again. `textAt` gives the text of the item at a place, as it now stands. */
export function fillFrames(
  ids: readonly number[],
  pieceOf: (id: number) => unknown,
  textAt: (place: number) => string | undefined,
) {
  return ids.flatMap((id, at) => {
    if (id < 0) return [];
    if ((ids[at + 1] ?? 0) >= 0) return [pieceOf(id)];
    let next = at;
    const fill = (key: string, value: unknown) =>
      isGap(key, value) ? (textAt(asReference(ids[++next] ?? 0)) ?? "") : value;
    return [JSON.parse(JSON.stringify(pieceOf(id) ?? null, fill))];
  });
}
