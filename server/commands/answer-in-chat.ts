import { z } from "zod";
import { requireRole } from "../accounts/actor.ts";
import { requireCommandOpenToKey } from "../api-keys/open-to-keys.ts";
import { findOwnChat, nameInChat } from "../conversations/web-chats.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { runCommand } from "./run-command.ts";

export const chatCommandSchema = z.object({
  id: z.uuid(),
  name: z.string().max(32),
  options: z.record(z.string(), z.string().max(32_000)).default({}),
});

export async function answerInChat(
  caller: Caller & { signal: AbortSignal },
  { id, name, options }: z.infer<typeof chatCommandSchema>,
) {
  const { db, actor } = caller;
  requireCommandOpenToKey(actor, name);
  const conversation = await findOwnChat(db, actor, id);
  requireRole(actor, conversation.spaceId, "member");
  const cascade = await loadCascade(db, { spaceId: conversation.spaceId });
  return runCommand(
    { ...caller, conversation, cascade, userName: await nameInChat(db, conversation, actor.personId) },
    name,
    options,
  );
}
