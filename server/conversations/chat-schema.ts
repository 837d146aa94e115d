import { z } from "zod";
import { requiredText } from "../text.ts";

export const renameChatSchema = z.object({
  id: z.uuid(),
  title: requiredText(120, "Give the chat a title."),
});
