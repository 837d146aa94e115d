import { useEffect } from "react";
import { z } from "zod";
import { uploadedSchema } from "@/server/memory/attachments/attachment-schema.ts";
import type { Chat } from "./chat.ts";
import { pickSchema } from "./recall/picks.ts";
import { useKept } from "./use-kept.ts";

const outgoingSchema = z.object({
  id: z.string(),
  text: z.string(),
  picks: pickSchema.array().optional(),
  files: uploadedSchema.array().optional(),
});
export type Outgoing = z.infer<typeof outgoingSchema>;

/** Messages stay in the browser from the moment they are sent until they are seen among the stored ones. */
export function useOutgoing(chat: Chat) {
  // Another tab would take a message that is still on its way for one that failed.
  const [kept, keep] = useKept(`troupe:outgoing:${chat.id}`, outgoingSchema.array(), [], { ownTab: true });
  const messages = kept.filter(({ id }) => !chat.messages.some(({ clientId }) => clientId === id));
  useEffect(() => {
    if (messages.length < kept.length) keep(messages);
  });

  const without = ({ id }: Outgoing) => messages.filter((message) => message.id !== id);
  return {
    messages,
    add: (message: Outgoing) => keep([...without(message), message]),
    remove: (message: Outgoing) => keep(without(message)),
  };
}
