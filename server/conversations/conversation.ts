import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, type messages } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import { found } from "../errors.ts";

export type Conversation = typeof conversations.$inferSelect;
export type Message = typeof messages.$inferSelect;

/** The web chat needs no adapter: its people read our own log. */
export const WEB = "web";

/** Nor do the conversations of `/v1`, whose clients get each reply as the answer to a request. */
export const API = "api";

/** Nothing is posted from these, they can branch, and a platform's switches and cooldowns do not apply to them. */
export const OFF_PLATFORM = [WEB, API];

export const isOffPlatform = (platform: string) => OFF_PLATFORM.includes(platform);

const selectLocked = statement((db, { id }: Slots<{ id: string }>) =>
  db.select().from(conversations).where(eq(conversations.id, id)).for("no key update"),
);

/** Whoever changes a conversation's tree holds this lock, which gives its messages and runs one order. */
export async function lockConversation(tx: Tx, id: string): Promise<Conversation> {
  const rows = await selectLocked(tx, { id });
  return found(rows, "conversation");
}
