import type { Platform } from "../../server/runs/platform.ts";

/** Each token once, in the order of the text. */
export const mentionsIn: Platform["mentionsIn"] = (text) => {
  const found = new Map<string, ReturnType<Platform["mentionsIn"]>[number]>();
  for (const [token, sigil, id = ""] of text.matchAll(/<(@[!&]?|#)(\d+)>/g)) {
    found.set(token, { token, id, kind: sigil === "#" ? "channel" : sigil === "@&" ? "role" : "person" });
  }
  return [...found.values()];
};

/** `<:wave:123>` becomes `:wave:`. */
export const nameEmojis = (text: string) => text.replace(/<a?(:\w+:)\d+>/g, "$1");
