import { z } from "zod";
import { TroupeError } from "../errors.ts";
import { readTape } from "../runs/tape.ts";
import type { Listing } from "../tools/listing.ts";
import type { Tool } from "../tools/tool.ts";
import { levelOfRun } from "./level-of-run.ts";
import { LEVEL_TOOL } from "./story-prompts.ts";

const levelTool: Tool<object> = {
  name: LEVEL_TOOL,
  description: "Ends the story's current level. Call it only once the player has met the goal.",
  input: z.object({}),
  async run(_, { services, setting, enclosures }) {
    const level = levelOfRun(setting);
    if (!level) throw new TroupeError("conflict", "No level is being played here.");
    // A call that waited for an approval was made in the level that the run began in.
    const tape = setting.run.resumes > 0 ? await readTape(services.db, setting.run.id) : [];
    if (tape.some((entry) => entry.type === "story" && entry.data.level !== level))
      throw new TroupeError("conflict", "The story has been moved since, so nothing changes.");
    // The player can read this among the reply's steps, so it says nothing of what comes next.
    if (enclosures.completesLevel !== undefined) return "The level already ends with this reply.";
    enclosures.completesLevel = level;
    return "The level ends with this reply. Finish the scene, and do not begin the next.";
  },
};

export const COMPLETE_LEVEL: Listing = {
  tool: levelTool,
  label: "Complete a level",
  help: "Moves a story on when the player has met the level's goal.",
  risk: "low",
  policy: "allow",
  offered: ({ inLevel }) => inLevel === true,
  needs: "It is offered only to a persona that is playing one of its story levels.",
};
