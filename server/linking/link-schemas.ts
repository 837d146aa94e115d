import { z } from "zod";
import { requiredText, textUpTo } from "../text.ts";

export const linkCodeSchema = z.object({
  code: requiredText(100, "Enter the code from your other account."),
});

export const byPlatform = z.object({ platform: textUpTo(40) });
