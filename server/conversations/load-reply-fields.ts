import { inArray } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { messages } from "../../db/schema/index.ts";
import { avatarUrl } from "../files/avatars.ts";
import { spendingOf } from "../runs/run-spending.ts";
import type { Message } from "./conversation.ts";
import { type ReplyFields, replyFields } from "./public-message.ts";

interface Reading {
  /** By message, the run that wrote it. */
  runIds: ReadonlyMap<string | null, string | null>;
  showThoughts: boolean;
}

/**
 * By id, the public fields of the personas' messages among these. An `input` is read from the trigger as it is now,
 * so it follows an edit or a deletion.
 */
export async function loadReplyFields(db: Queryable, page: Message[], { runIds, showThoughts }: Reading) {
  const replies = page.filter(({ authorKind }) => authorKind === "persona");
  const said = new Map(page.map(({ id, content }) => [id, content]));
  const elsewhere = replies.flatMap(({ replyToId }) => (replyToId && !said.has(replyToId) ? replyToId : []));
  if (elsewhere.length > 0) {
    const rows = await db
      .select({ id: messages.id, content: messages.content })
      .from(messages)
      .where(inArray(messages.id, elsewhere));
    for (const { id, content } of rows) said.set(id, content);
  }
  // Those from before messages kept their details have only their runs.
  const spending = await spendingOf(
    db,
    replies.flatMap(({ id, details }) => (details ? [] : (runIds.get(id) ?? []))),
  );

  return new Map<string, ReplyFields & { faceUrl: string | null }>(
    replies.map(({ id, content, replyToId, details, deletedAt }) => {
      const input = said.get(replyToId ?? "");
      const known = deletedAt ? {} : { input, ...spending.get(runIds.get(id) ?? ""), ...details };
      return [
        id,
        { ...replyFields(content, known, showThoughts), faceUrl: avatarUrl(details?.faceId ?? null) },
      ];
    }),
  );
}
