import { and, eq, isNull } from "drizzle-orm";
import { messages } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { findOwnChat } from "./web-chats.ts";

export async function pinMessage(
  { db, actor }: Caller,
  { id, messageId, pinned }: { id: string; messageId: string; pinned: boolean },
) {
  await findOwnChat(db, actor, id);
  const inChat = and(eq(messages.id, messageId), eq(messages.conversationId, id), isNull(messages.deletedAt));
  found(await db.update(messages).set({ pinned }).where(inChat).returning({ id: messages.id }), "message");
}
