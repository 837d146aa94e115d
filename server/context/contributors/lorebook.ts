import type { Draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import { lore } from "./authored.ts";

/** One item an entry, so that a tight budget drops the last entries and not all of them. */
export function lorebook(scene: Scene): Draft[] {
  return (scene.input.lore ?? []).flatMap((entry) =>
    lore(scene, entry.alwaysOn ? "LORE_ALWAYS_ON" : "LORE_ACTIVATED", entry.text, {
      key: `lore:${entry.id}`,
    }),
  );
}
