import { API, WEB } from "../conversations/conversation.ts";
import type { Channel } from "../spaces/channel-path.ts";

export function placeLabel(platform: string, channel: Pick<Channel, "kind" | "name"> | null) {
  if (channel) return channel.kind === "thread" ? `Thread: ${channel.name}` : `#${channel.name}`;
  if (platform === API) return "API";
  return platform === WEB ? "Web chat" : "Direct message";
}
