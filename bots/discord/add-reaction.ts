import { type OutgoingReaction, PlatformError } from "../../server/runs/platform.ts";
import type { DiscordApi } from "./api.ts";
import { hasCode } from "./errors.ts";

const REFUSALS = new Map([
  [10008, "The message had been deleted."],
  [10014, "Discord does not know that emoji, or the bot may not use it."],
  [30010, "The message already has as many reactions as Discord allows."],
  [50013, "The bot may not react here. Give its role Add Reactions and Read Message History."],
  [90001, "The message's author has blocked the bot."],
]);

/** Always as the bot, since a webhook cannot react. */
export async function addReaction(
  api: DiscordApi,
  { channelId, messageId, emoji }: OutgoingReaction,
  signal: AbortSignal,
): Promise<void> {
  const name = encodeURIComponent(emoji.id ? `${emoji.name}:${emoji.id}` : emoji.name);
  try {
    await api.request(
      "put",
      `/channels/${channelId}/messages/${messageId}/reactions/${name}/@me`,
      {},
      signal,
    );
  } catch (cause) {
    const [, remedy] = [...REFUSALS].find(([code]) => hasCode(cause, code)) ?? [];
    throw remedy ? new PlatformError(remedy, { retryable: false, cause }) : cause;
  }
}
