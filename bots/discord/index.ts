import type { Platform, PlatformClient } from "../../server/runs/platform.ts";
import { createApi, type DiscordApi } from "./api.ts";
import { downloadAttachment } from "./download-attachment.ts";
import { inspectBot } from "./inspect-bot.ts";
import { listen } from "./listen.ts";
import { isMember } from "./members.ts";
import { readHistory } from "./read-history.ts";
import { sendMessage } from "./send-message.ts";

/** `apiUrl` is the REST base of a proxy, ending in `/api`. discord.js is loaded when a token is first used. */
export function createDiscordPlatform({ apiUrl }: { apiUrl?: string } = {}): Platform {
  // Rate limits belong to the token, so every caller must share what has been learned about them.
  let current: { token: string; api: DiscordApi } | undefined;
  function apiFor(token: string): DiscordApi {
    if (current?.token !== token) current = { token, api: createApi(token, apiUrl) };
    return current.api;
  }

  function client(token: string): PlatformClient {
    const api = apiFor(token);
    return {
      send: (part, signal) => sendMessage(api, part, signal),
      typing: (channelId, signal) => api.post<void>(`/channels/${channelId}/typing`, undefined, signal),
      history: (query, signal) => readHistory(api, query, signal),
      isMember: (spaceId, userId, signal) => isMember(api, spaceId, userId, signal),
      download: (url, maxBytes, signal) => downloadAttachment({ url, maxBytes, apiUrl }, signal),
    };
  }

  return {
    id: "discord",
    label: "Discord",
    limits: { maxChars: 2000, typingMs: 10_000 },
    mention: (userId) => `<@${userId}>`,
    // A token that is only being tried must not displace the one in use.
    inspect: (token, signal) => inspectBot(createApi(token, apiUrl), signal),
    listen: (token, inbox, signal) => listen(apiFor(token), inbox, signal),
    client,
  };
}
