import type { OutgoingPart, PostedPart } from "../../server/runs/platform.ts";
import type { Method } from "./api.ts";
import { hasCode, refusedAs, toPlatformError } from "./errors.ts";
import { messageBody } from "./message-body.ts";
import { homeOf, isLost, type Link, threadQuery, type Webhooks } from "./webhooks.ts";

const UNKNOWN_CHANNEL = 10003;
const UNKNOWN_MESSAGE = 10008;
const MISSING_PERMISSIONS = 50013;

const isDeleted = (error: unknown) => hasCode(error, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE);
const pathOf = (part: PostedPart) => `/channels/${part.channelId}/messages/${part.id}` as const;
const gone = (cause?: unknown) =>
  refusedAs("gone", "The message, or the webhook that sent it, was deleted. Send a new one.", cause);

export async function editMessage(
  { api, webhooks }: Link,
  part: PostedPart & Pick<OutgoingPart, "text" | "mentionUserIds" | "buttons">,
  signal: AbortSignal,
): Promise<void> {
  const body = { ...messageBody(part), ...(part.buttons?.length === 0 && { attachments: [] }) };
  try {
    if (part.bySpeaker) await throughWebhook(webhooks, "patch", part, body, signal);
    else await api.request("patch", pathOf(part), { body }, signal);
  } catch (error) {
    throw isDeleted(error) ? gone(error) : error;
  }
}

export async function removeMessage(
  { api, webhooks }: Link,
  part: PostedPart,
  signal: AbortSignal,
): Promise<void> {
  try {
    if (part.bySpeaker) return await throughWebhook(webhooks, "delete", part, undefined, signal);
  } catch (error) {
    // The message of a lost webhook may still be there, and the bot may be allowed to delete it.
    if (toPlatformError(error).retryable) throw error;
  }
  try {
    await api.request("delete", pathOf(part), {}, signal);
  } catch (error) {
    if (isDeleted(error)) return;
    if (!hasCode(error, MISSING_PERMISSIONS)) throw error;
    const remedy =
      "The webhook that sent the message was deleted, so the bot cannot remove it. Delete it in Discord.";
    throw refusedAs("gone", remedy, error);
  }
}

async function throughWebhook(
  webhooks: Webhooks,
  method: Method,
  part: PostedPart,
  body: unknown,
  signal: AbortSignal,
) {
  const request = { body, query: threadQuery(part) };
  // The second round looks afresh, since another process may have replaced the webhook and sent this part.
  for (let round = 0; round < 2; round++) {
    const webhook = await webhooks.find(homeOf(part), signal);
    if (!webhook) break;
    try {
      await webhooks.request(webhook, method, `/messages/${part.id}`, request, signal);
      return;
    } catch (error) {
      if (!isLost(error)) throw error;
      webhooks.forget(homeOf(part));
    }
  }
  throw gone();
}
