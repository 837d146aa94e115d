import { and, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import type { Conversation } from "../../conversations/conversation.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { documentBelongsIn } from "../documents/document-place.ts";

/** Who recalls, and where. A try-out has no conversation. */
export interface Recaller {
  personaId: string;
  cascade: Cascade;
  conversation?: Pick<Conversation, "id" | "resetAt">;
}

/** Which of the memories within reach are this persona's to recall here. It is a `where` for `searchMemories`. */
export function recallScope({ personaId, cascade, conversation }: Recaller): SQL {
  return sql`${and(
    or(isNull(memories.personaId), eq(memories.personaId, personaId)),
    documentBelongsIn(cascade),
    conversation?.resetAt
      ? sql`not ((${saidIn(conversation.id)} or ${sentIn(conversation.id)}) and ${memories.saidAt} <= ${conversation.resetAt.toISOString()})`
      : undefined,
  )}`;
}

/** The journal of one conversation. It is never null, so it can be negated. */
export const saidIn = (conversationId: string) =>
  sql`(${memories.kind} = 'journal' and ${memories.conversationId} is not distinct from ${conversationId})`;

const sentIn = (conversationId: string) =>
  sql`(${memories.kind} = 'attachment' and ${memories.conversationId} is not distinct from ${conversationId})`;

export const recallerOf = (setting: {
  persona: { id: string };
  cascade: Cascade;
  conversation: Conversation;
  trigger: { personId: string | null };
}) => ({ ...setting, personaId: setting.persona.id, askerId: setting.trigger.personId });
