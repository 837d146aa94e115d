import type { Storyline } from "./storyline-schema.ts";

/** A story as text, for comparing two versions of a persona. The guide is compared apart, by its id. */
export function describeStoryline(storyline: Storyline | null) {
  if (!storyline) return "";
  const levels = storyline.levels.map(({ title, briefing, instructions, goal, hints }, index) =>
    [
      `Level ${index + 1}: ${title}`,
      `Briefing: ${briefing}`,
      `Private instructions: ${instructions}`,
      `Goal: ${goal}`,
      `Hints: ${hints}`,
    ].join("\n"),
  );
  return [storyline.title, ...levels, `Ending: ${storyline.ending}`].join("\n\n");
}
