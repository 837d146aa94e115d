import { and, eq, inArray, isNull } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages, platformMessages } from "../../db/schema/index.ts";
import type { Message } from "./conversation.ts";

/** The messages behind some of a platform's ids, unless they are deleted. It takes their conversation's lock. */
export async function lockLogged(
  tx: Tx,
  platform: string,
  channelId: string,
  platformIds: string[],
): Promise<Message[]> {
  const [conversation] = await tx
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(eq(conversations.platform, platform), eq(conversations.platformId, channelId)))
    .for("no key update");
  if (!conversation) return [];
  const ids = tx
    .select({ id: platformMessages.messageId })
    .from(platformMessages)
    .where(
      and(
        eq(platformMessages.conversationId, conversation.id),
        inArray(platformMessages.platformId, platformIds),
      ),
    );
  return tx
    .select()
    .from(messages)
    .where(and(inArray(messages.id, ids), isNull(messages.deletedAt)));
}
