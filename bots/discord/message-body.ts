import type { APIAllowedMentions } from "discord.js";
import type { OutgoingPart } from "../../server/runs/platform.ts";
import type { ApiRequest } from "./api.ts";
import { buttonRows } from "./buttons.ts";

export const MAX_CHARS = 2000;
/** Only the person who gave the command sees the message. */
export const PRIVATE_FLAG = 1 << 6;
const MOST_MENTIONS = 100;

/** Every text that goes to Discord is wrapped here, so that none can ping a role or everyone. */
export function messageBody({
  text,
  mentionUserIds = [],
  buttons,
}: { text: string } & Partial<OutgoingPart>) {
  const allowed_mentions: APIAllowedMentions = {
    parse: [],
    users: [...new Set(mentionUserIds)].slice(0, MOST_MENTIONS),
    replied_user: false,
  };
  return { content: text, allowed_mentions, ...(buttons && { components: buttonRows(buttons) }) };
}

export function messageFiles({ file }: OutgoingPart): ApiRequest["files"] {
  return file && [{ name: file.name, contentType: file.mediaType, data: file.bytes }];
}
