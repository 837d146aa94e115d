import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations } from "../../db/schema/index.ts";
import { excerpt } from "../text.ts";
import { type Conversation, WEB } from "./conversation.ts";

/** A web chat is named after the first thing that its person says. */
export async function titleFrom(tx: Tx, { id, platform, title }: Conversation, text: string) {
  if (platform !== WEB || title) return;
  await tx
    .update(conversations)
    .set({ title: excerpt(text, 60) })
    .where(eq(conversations.id, id));
}
