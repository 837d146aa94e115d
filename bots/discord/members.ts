import type { APIGuildMember } from "discord.js";
import type { DiscordApi } from "./api.ts";
import { hasCode } from "./errors.ts";

const UNKNOWN_MEMBER = 10007;
const UNKNOWN_USER = 10013;

export async function findMember(
  api: DiscordApi,
  guildId: string,
  userId: string,
  signal: AbortSignal,
): Promise<APIGuildMember | undefined> {
  try {
    return await api.get<APIGuildMember>(`/guilds/${guildId}/members/${userId}`, signal);
  } catch (error) {
    if (hasCode(error, UNKNOWN_MEMBER, UNKNOWN_USER)) return undefined;
    throw error;
  }
}

export async function isMember(api: DiscordApi, guildId: string, userId: string, signal: AbortSignal) {
  return (await findMember(api, guildId, userId, signal)) !== undefined;
}
