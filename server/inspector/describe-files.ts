import type { ContextItem, ItemMedia } from "../context/item.ts";
import type { PromptAccount } from "./store-prompt.ts";

export type FileView = ReturnType<typeof describeFile>;

/** `seen` is null where no prompt says what became of the file. */
export function describeFile({ id, name, width, height }: ItemMedia) {
  const fate: { seen: boolean | null; whyNot: string | null } = { seen: null, whyNot: null };
  return { id, name, size: width && height ? `${width} × ${height}` : null, ...fate };
}

/** An item's files, each either seen by the model or named to it in a note. */
export function describeFiles(item: ContextItem, images: PromptAccount["images"]): FileView[] {
  return (item.media ?? []).map((file) => {
    if (!images) return describeFile(file);
    const seen = item.role === "user" && !file.withheld && images.ids.includes(file.id);
    return { ...describeFile(file), seen, whyNot: seen ? null : whyNot(file, item, images.vision) };
  });
}

function whyNot(file: ItemMedia, { role }: ContextItem, vision: boolean) {
  if (!file.mediaType?.startsWith("image/")) return "It is not an image.";
  if (!vision) return "This model is not set to see images.";
  if (role !== "user") return "A model takes no images in its own messages.";
  return file.withheld === "too-many" ? "The conversation has too many images." : "It could not be loaded.";
}
