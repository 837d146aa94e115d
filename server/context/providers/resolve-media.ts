import type { ContextItem, ItemMedia } from "../item.ts";
import { quoted } from "../text/as-data.ts";

export interface ImageData {
  mediaType: string;
  data: Uint8Array;
}

/** An item as one model gets it: its media are now notes in the text, and perhaps images. */
export interface ResolvedItem extends ContextItem {
  images?: ImageData[];
}

/** Runs for each attempt, because the model that takes over may see what the first could not. */
export function resolveMediaForModel(
  items: readonly ContextItem[],
  model: { vision: boolean },
  images: ReadonlyMap<string, ImageData> = new Map(),
): ResolvedItem[] {
  return items.map(({ media = [], ...item }) => {
    if (media.length === 0) return item;
    // Providers take images only in a user's turn.
    const canSee = model.vision && item.role === "user";
    const imageOf = (file: ItemMedia) => (canSee && !file.withheld ? images.get(file.id) : undefined);
    const notes = media.map((file) =>
      mediaNote(
        file,
        imageOf(file) || file.readAsText
          ? "shown"
          : canSee && isImage(file)
            ? (file.withheld ?? "unreadable")
            : "hidden",
      ),
    );
    return {
      ...item,
      text: [item.text, ...notes].filter(Boolean).join("\n"),
      images: media.flatMap((file) => imageOf(file) ?? []),
    };
  });
}

const REMARKS = {
  shown: "",
  hidden: ", which you cannot see",
  unreadable: ", which could not be loaded",
  "too-many": ", which is not shown, to make room for newer images",
};

export function mediaNote(file: ItemMedia, state: keyof typeof REMARKS): string {
  const what = [isImage(file) ? "image" : "file", file.handle, quoted(file.name, 80)];
  return `[Attached ${what.filter(Boolean).join(" ")}${REMARKS[state]}]`;
}

export function isImage(file: ItemMedia): boolean {
  return file.mediaType?.startsWith("image/") ?? false;
}
