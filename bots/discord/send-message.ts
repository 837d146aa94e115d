import { createHash } from "node:crypto";
import type { APIMessage, RESTPostAPIChannelMessageJSONBody } from "discord.js";
import type { OutgoingPart } from "../../server/runs/platform.ts";
import type { DiscordApi } from "./api.ts";
import { hasCode } from "./errors.ts";

const REPLY_NEEDS_HISTORY = 160002;
const NONCE_LENGTH = 25;
const MOST_MENTIONS = 100;

export async function sendMessage(api: DiscordApi, part: OutgoingPart, signal: AbortSignal): Promise<string> {
  const plain: RESTPostAPIChannelMessageJSONBody = {
    content: part.text,
    allowed_mentions: {
      parse: [],
      users: [...new Set(part.mentionUserIds)].slice(0, MOST_MENTIONS),
      replied_user: false,
    },
    // For a few minutes, Discord answers a repeated nonce with the message that it already has.
    nonce: createHash("sha256").update(part.idempotencyKey).digest("base64url").slice(0, NONCE_LENGTH),
    enforce_nonce: true,
  };
  const post = async (body: RESTPostAPIChannelMessageJSONBody) =>
    (await api.post<APIMessage>(`/channels/${part.channelId}/messages`, body, signal)).id;

  if (!part.replyToId) return post(plain);
  try {
    return await post({
      ...plain,
      message_reference: { message_id: part.replyToId, fail_if_not_exists: false },
    });
  } catch (error) {
    if (hasCode(error, REPLY_NEEDS_HISTORY)) return post(plain);
    throw error;
  }
}
