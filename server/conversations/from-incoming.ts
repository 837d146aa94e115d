import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "../runs/inbox.ts";
import { storable } from "../text.ts";
import { MAX_MESSAGE_CHARS } from "./message-schema.ts";
import type { NewMessage } from "./message-tree.ts";
import { storedEnclosures } from "./stored-enclosures.ts";

/** The border at which a platform's message becomes ours. `known` maps the platform's ids to ours. */
export function fromIncoming(
  incoming: IncomingMessage,
  author: { personId: string } | { personaId: string | null; authorName: string },
  known: ReadonlyMap<string, string>,
): NewMessage {
  const { replyTo, reactions } = incoming;
  const replyToId = replyTo && known.get(replyTo.id);
  const words = wordsOf(incoming);
  return {
    platformIds: [incoming.id],
    authorKind: incoming.author.kind === "self" ? "persona" : incoming.author.kind,
    authorName: storable(incoming.author.name),
    ...author,
    ...words,
    extras: { ...words.extras, reactions, answers: replyToId ? undefined : replyTo?.id },
    replyToId,
    pinned: incoming.pinned,
    sentAt: incoming.sentAt,
  };
}

/** All of a message that an edit can change. */
export function wordsOf(incoming: IncomingMessage) {
  return {
    content: storable(incoming.text.slice(0, MAX_MESSAGE_CHARS)),
    mentions: incoming.mentions.map((mention) => ({ ...mention, name: storable(mention.name) })),
    attachments: incoming.attachments.map((file) => ({
      ...file,
      id: randomUUID(),
      name: storable(file.name),
    })),
    extras: storedEnclosures(incoming),
  };
}
