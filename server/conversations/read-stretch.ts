import { and, eq } from "drizzle-orm";
import { messages } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { findOnBranch } from "./find-on-branch.ts";
import { openChat } from "./read-chat.ts";
import { readPage } from "./read-page.ts";
import { STRETCH } from "./stretch-schema.ts";
import { findOwnChat } from "./web-chats.ts";

/** One stretch of the active branch, at the same cost wherever it lies. Past the end it is empty. */
export async function readStretch({ db, actor }: Caller, { id, index }: { id: string; index: number }) {
  const open = await openChat(db, actor, { id });
  const { activeLeafId } = open.chat;
  const from = index * STRETCH;
  const lastId = activeLeafId && (await findOnBranch(db, id, activeLeafId, from + STRETCH - 1));
  const page = await readPage(db, open, lastId, STRETCH);
  return { messages: page.messages.filter(({ position }) => position >= from) };
}

/** Where a message stands. One that is not `shown` is on another branch, which `chat.pickBranch` can switch to. */
export async function locateMessage(
  { db, actor }: Caller,
  { id, messageId }: { id: string; messageId: string },
) {
  const { activeLeafId } = await findOwnChat(db, actor, id);
  const inChat = and(eq(messages.id, messageId), eq(messages.conversationId, id));
  const { position } = found(
    await db.select({ position: messages.position }).from(messages).where(inChat),
    "message",
  );
  const there = activeLeafId && (await findOnBranch(db, id, activeLeafId, position));
  return { position, shown: there === messageId };
}
