import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations } from "../../db/schema/index.ts";
import { excerpt } from "../text.ts";
import { type Conversation, WEB } from "./conversation.ts";

export const titleOf = (text: string) => excerpt(text, 60);

/** A web chat is named after the first thing that its person says. */
export async function titleFrom(tx: Tx, { id, platform, title }: Conversation, text: string) {
  if (platform !== WEB || title) return;
  await tx
    .update(conversations)
    .set({ title: titleOf(text) })
    .where(eq(conversations.id, id));
}
