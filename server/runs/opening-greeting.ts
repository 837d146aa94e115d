import type { Queryable } from "../../db/database.ts";
import type { Lorebook } from "../context/lore/lore-types.ts";
import { type Conversation, WEB } from "../conversations/conversation.ts";
import { readBranch } from "../conversations/message-tree.ts";

/** Which greeting a web chat's branch began with. Finding out reads the whole branch, so only lore that asks pays for it. */
export async function openingGreeting(
  db: Queryable,
  { platform, activeLeafId }: Conversation,
  books: readonly Lorebook[],
) {
  if (platform !== WEB || !activeLeafId) return undefined;
  const asks = books.some(({ entries }) => entries.some(({ content }) => content.includes("@@is_greeting")));
  return asks ? (await readBranch(db, activeLeafId, 0))[0]?.extras.greeting : undefined;
}
