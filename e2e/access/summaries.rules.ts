import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { runs } from "../../db/schema/index.ts";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, runId, chatId }) => {
  const [{ conversationId: id }] = await t.db.select().from(runs).where(eq(runs.id, runId));
  const edit = { text: "Edited", version: 1 };
  return {
    "summaries.conversations": ["moderator", { spaceId }],
    "summaries.get": ["moderator", { id }],
    "summaries.get, of a private chat": ["owner", { id: chatId }],
    "summaries.preview": ["moderator", { id }],
    "summaries.write": ["moderator", { id }],
    "summaries.edit": ["moderator", { id, summaryId: randomUUID(), ...edit }],
    "summaries.editNote": ["moderator", { id, noteId: randomUUID(), ...edit }],
  };
};
