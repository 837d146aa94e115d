import type { ContextMessage } from "../input.ts";
import type { ItemMedia } from "../item.ts";
import type { Withheld } from "./withheld-images.ts";

export interface Handles {
  ref: string;
  media: (ItemMedia & { handle: string })[];
}

/** By message id. Numbers count from the start of the window, so a new message renumbers nothing. */
export function handlesOf(messages: readonly ContextMessage[], withheld: Withheld): Map<string, Handles> {
  let files = 0;
  return new Map(
    messages.map((message, index) => [
      message.id,
      {
        ref: `ref_${index + 1}`,
        // Field by field, because a caller's descriptor may hold more, such as a link with a token in it.
        media: (message.media ?? []).map(
          ({ id, name, mediaType, bytes, width = null, height = null, readAsText }) => ({
            id,
            name,
            mediaType,
            bytes,
            width,
            height,
            handle: `media_${++files}`,
            ...(readAsText && { readAsText }),
            ...(withheld.get(id) && { withheld: withheld.get(id) }),
          }),
        ),
      },
    ]),
  );
}

export function messageIdMap(
  messages: readonly ContextMessage[],
  handles: Map<string, Handles>,
): Record<string, string> {
  const map: Record<string, string> = {};
  for (const message of messages) {
    const own = handles.get(message.id);
    if (!own) continue;
    for (const handle of [own.ref, ...own.media.map((file) => file.handle)]) {
      map[handle] = message.platformId ?? message.id;
    }
  }
  return map;
}
