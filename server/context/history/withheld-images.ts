import type { ContextMessage, ContextModel } from "../input.ts";
import type { ItemMedia } from "../item.ts";
import { isImage } from "../providers/resolve-media.ts";
import type { Cast } from "../text/cast.ts";
import type { HistoryWindow } from "./window.ts";

/** Up to this many, every provider takes images at full size. */
export const MAX_IMAGES = 20;

export const imageBatch = (limit: number) => Math.ceil(limit / 2);

/** By the id of the file. */
export type Withheld = ReadonlyMap<string, ItemMedia["withheld"]>;

/**
 * Past the limit, the oldest images go in batches counted from the start of the window, so that the prefix
 * holds in between. An unreadable image keeps its place in the count, or finding it out would move the edge.
 */
export function withheldImages(
  { messages, trigger }: HistoryWindow,
  cast: Cast,
  { vision = true, maxImages = MAX_IMAGES }: Partial<ContextModel> = {},
): Withheld {
  const batch = Math.max(1, imageBatch(maxImages));
  // Providers take images only in a user's turn.
  const imagesOf = ({ author, media = [] }: ContextMessage) =>
    author.kind === "system" || cast.isOwn(author) ? [] : media.filter(isImage);
  const images = messages.flatMap(imagesOf);
  const excess = vision ? Math.max(0, images.length - maxImages) : 0;
  const older = images.length - (trigger ? imagesOf(trigger).length : 0);
  // Rounding up to a batch never costs the message being answered an image.
  const tooMany = Math.max(excess, Math.min(older, Math.ceil(excess / batch) * batch));
  return new Map(
    images.map((file, index) => [
      file.id,
      file.unreadable ? "unreadable" : index < tooMany ? "too-many" : undefined,
    ]),
  );
}
