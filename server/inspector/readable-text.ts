import type { Message } from "../conversations/conversation.ts";
import { withEnclosures } from "../conversations/with-enclosures.ts";
import { DELETED } from "../conversations/without-deleted.ts";

type Said = Pick<Message, "content" | "mentions"> &
  Partial<Pick<Message, "extras" | "authorKind" | "deletedAt">>;

/** A message as its readers saw it, with names in place of the platform's tokens. */
export function readableText({ content, mentions, extras = {}, authorKind = "person", deletedAt }: Said) {
  if (deletedAt) return DELETED;
  return mentions.reduce(
    (text, { token, kind, name }) => text.replaceAll(token, () => `${kind === "channel" ? "#" : "@"}${name}`),
    withEnclosures({ content, extras, authorKind }),
  );
}
