import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "../runs/inbox.ts";
import { storable } from "../text.ts";
import { MAX_MESSAGE_CHARS } from "./message-schema.ts";
import type { NewMessage } from "./message-tree.ts";

/** The border at which a platform's message becomes ours. `known` maps the platform's ids to ours. */
export function fromIncoming(
  incoming: IncomingMessage,
  author: { personId: string } | { personaId: string; authorName: string },
  known: ReadonlyMap<string, string>,
): NewMessage {
  return {
    platformIds: [incoming.id],
    authorKind: incoming.author.kind === "self" ? "persona" : incoming.author.kind,
    authorName: storable(incoming.author.name),
    ...author,
    content: storable(incoming.text.slice(0, MAX_MESSAGE_CHARS)),
    mentions: incoming.mentions.map((mention) => ({ ...mention, name: storable(mention.name) })),
    attachments: incoming.attachments.map((file) => ({
      ...file,
      id: randomUUID(),
      name: storable(file.name),
    })),
    replyToId: incoming.replyTo && known.get(incoming.replyTo.id),
    sentAt: incoming.sentAt,
  };
}
