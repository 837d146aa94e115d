import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, type messages } from "../../db/schema/index.ts";
import { found } from "../errors.ts";

export type Conversation = typeof conversations.$inferSelect;
export type Message = typeof messages.$inferSelect;

/** The one platform that needs no adapter: its people read our own log. */
export const WEB = "web";

/** Whoever changes a conversation's tree holds this lock, which gives its messages and runs one order. */
export async function lockConversation(tx: Tx, id: string): Promise<Conversation> {
  const rows = await tx.select().from(conversations).where(eq(conversations.id, id)).for("no key update");
  return found(rows, "conversation");
}
