import { z } from "zod";
import { channels, conversations, messages, spaces } from "../../db/schema/index.ts";
import type { Actor } from "../accounts/actor.ts";
import type { Message } from "../conversations/conversation.ts";
import { isOthersPrivate } from "../runs/run-access.ts";
import type { Channel } from "../spaces/channel-path.ts";
import { excerpt } from "../text.ts";
import { placeLabel } from "./place-label.ts";
import { readableText } from "./readable-text.ts";

export const listSchema = z.object({
  /** Left out, every space that the caller may inspect. */
  spaceId: z.uuid().optional(),
  limit: z.int().min(1).max(100).default(50),
  cursor: z.int().min(0).nullish(),
});

/** The columns that say who asked what, and where. */
export const ASKED = {
  message: {
    authorName: messages.authorName,
    content: messages.content,
    mentions: messages.mentions,
    extras: messages.extras,
    authorKind: messages.authorKind,
    deletedAt: messages.deletedAt,
  },
  conversation: { platform: conversations.platform, personId: conversations.personId },
  channel: { kind: channels.kind, name: channels.name },
  spaceName: spaces.name,
};

interface Asked {
  message: Pick<Message, keyof typeof ASKED.message>;
  conversation: { platform: string; personId: string | null };
  channel: Pick<Channel, "kind" | "name"> | null;
  spaceName: string;
}

/** A list never quotes somebody else's private conversation: that takes a look, and looks are logged. */
export function describeAsked(actor: Actor, { message, conversation, channel, spaceName }: Asked) {
  const hidden = isOthersPrivate(actor, conversation);
  return {
    spaceName,
    place: placeLabel(conversation.platform, channel),
    authorName: message.authorName,
    excerpt: hidden ? null : excerpt(readableText(message), 140),
    othersPrivate: hidden,
  };
}
