import type { Stage } from "../stage.ts";

/** The user's profile fills `personaDescription`. A group has no one user, so there it stays with the participants. */
export function profileAtMarker({ preset, isGroup }: Stage): boolean {
  const marker = preset?.prompts.find(({ id }) => id === "personaDescription");
  return !isGroup && marker !== undefined && marker.enabled && marker.triggers.length === 0;
}
