import { randomInt } from "node:crypto";
import { z } from "zod";
import type { Listing } from "../listing.ts";
import type { Tool } from "../tool.ts";
import { rollDice } from "./roll-dice.ts";

const diceTool: Tool<{ dice: string }> = {
  name: "roll_dice",
  description: "Rolls dice, such as 2d6+3 or 4d6kh3 (keep the highest 3). Never make a roll up.",
  input: z.object({ dice: z.string().max(100) }),
  async run({ dice }) {
    const { total, working } = rollDice(dice, (sides) => randomInt(sides) + 1);
    return `${working} = ${total}`;
  },
};

export const DICE: Listing = {
  tool: diceTool,
  label: "Roll dice",
  help: "Throws real dice, such as 2d6+3, so that the persona cannot choose the result.",
  risk: "low",
  policy: "allow",
};
