import { eq } from "drizzle-orm";
import { runs } from "../../db/schema/index.ts";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, runId, chatId }) => {
  const [{ conversationId: id }] = await t.db.select().from(runs).where(eq(runs.id, runId));
  return {
    "stories.get": ["owner", { id: chatId }],
    "stories.list": ["moderator", { spaceId }],
    "stories.setLevel": ["moderator", { id, to: "next" }],
    "stories.setLevel, of a private chat": ["owner", { id: chatId, to: "next" }],
    "stories.addExample": ["admin", { spaceId }],
  };
};
