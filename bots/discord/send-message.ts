import { createHash } from "node:crypto";
import type { APIMessage, RESTPostAPIChannelMessageJSONBody } from "discord.js";
import { type OutgoingPart, PlatformError } from "../../server/runs/platform.ts";
import type { DiscordApi } from "./api.ts";
import { hasCode, refusedAs, refusesField } from "./errors.ts";
import { messageBody, messageFiles } from "./message-body.ts";

const UNKNOWN_STICKER = 10060;
const MISSING_PERMISSIONS = 50013;
const INVALID_STICKER = 50081;
const REPLY_NEEDS_HISTORY = 160002;
const NONCE_LENGTH = 25;

const BAD_STICKER = "Discord refused the sticker. Check that it is still available in the server's settings.";
const NO_FILES = "The bot may not send files here. Give its role Attach Files and Send Messages.";

/** Sends as the bot itself. */
export async function sendMessage(api: DiscordApi, part: OutgoingPart, signal: AbortSignal): Promise<string> {
  const plain: RESTPostAPIChannelMessageJSONBody = {
    ...messageBody(part),
    ...(part.stickerId && { sticker_ids: [part.stickerId] }),
    // For a few minutes, Discord answers a repeated nonce with the message that it already has.
    nonce: createHash("sha256").update(part.idempotencyKey).digest("base64url").slice(0, NONCE_LENGTH),
    enforce_nonce: true,
  };

  async function post(body: RESTPostAPIChannelMessageJSONBody): Promise<string> {
    const path = `/channels/${part.channelId}/messages` as const;
    try {
      return (await api.request<APIMessage>("post", path, { body, files: messageFiles(part) }, signal)).id;
    } catch (cause) {
      if (hasCode(cause, UNKNOWN_STICKER, INVALID_STICKER) || refusesField(cause, "sticker_ids")) {
        throw refusedAs("sticker", BAD_STICKER, cause);
      }
      if (part.file && hasCode(cause, MISSING_PERMISSIONS)) {
        throw new PlatformError(NO_FILES, { retryable: false, cause });
      }
      throw cause;
    }
  }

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
