import type { Stage } from "../stage.ts";

/** Whose turns begin with their name. In a group, people's always do, or no one could be told apart. */
export function speakerLabels({ preset, isGroup }: Stage): { user: boolean; own: boolean } {
  if (!preset || (preset.names === "field" && preset.postProcessing !== "single"))
    return { user: true, own: false };
  const always = preset.names === "always" || preset.postProcessing === "single";
  return { user: always || isGroup, own: always || (isGroup && preset.names === "groups") };
}
