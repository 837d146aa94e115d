import type { MessageExtras } from "../../db/schema/index.ts";
import type { IncomingMessage } from "../runs/inbox.ts";
import { storable } from "../text.ts";

const MOST_OF_A_KIND = 10;
const LONGEST = 4000;

/** What a platform's message carries beside its text, in a form that can be stored. */
export function storedEnclosures(incoming: IncomingMessage): MessageExtras {
  const extras: MessageExtras = {};
  for (const kind of ["embeds", "forwards", "stickers"] as const) {
    const texts = incoming[kind]?.slice(0, MOST_OF_A_KIND).map((text) => storable(text.slice(0, LONGEST)));
    if (texts?.length) extras[kind] = texts;
  }
  return extras;
}
