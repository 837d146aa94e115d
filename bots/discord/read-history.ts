import type { APIGuildMember, APIUser } from "discord.js";
import type { IncomingMessage } from "../../server/runs/inbox.ts";
import type { HistoryQuery } from "../../server/runs/platform.ts";
import type { DiscordApi } from "./api.ts";
import { type ChannelData, Guild, type GuildData } from "./guild.ts";
import { identify } from "./identity.ts";
import { findMember } from "./members.ts";
import { type MessageData, translateMessage } from "./translate-message.ts";
import type { Link } from "./webhooks.ts";

const PAGE_SIZE = 100;
/** A nickname costs a request, so only the most recent people get theirs. The rest go by their global name. */
const MOST_NICKNAMES = 20;

export async function readHistory(
  { api, webhooks }: Link,
  query: HistoryQuery,
  signal: AbortSignal,
): Promise<IncomingMessage[]> {
  const { spaceId, channelId } = query;
  const newestFirst = await readPages(api, query, signal);
  if (newestFirst.length === 0) return [];

  const said = newestFirst.filter(({ author, webhook_id }) => !author.bot && !webhook_id).map(({ id }) => id);
  const needsNames = spaceId && !(said.length > 0 && (await query.areLogged?.(said)));
  const [self, guild, members] = await Promise.all([
    identify(api, signal),
    // The server only names the roles and channels that were mentioned, so history can do without it.
    needsNames ? readGuild(api, spaceId, channelId, signal).catch(() => undefined) : undefined,
    needsNames ? readMembers(api, spaceId, newestFirst, signal) : [],
  ]);
  await webhooks.recognise(newestFirst, guild?.toThread(channelId)?.parentId ?? channelId, signal);
  const memberOf = (user: APIUser) => members.find((member) => member.user.id === user.id);
  return newestFirst.toReversed().flatMap((message) => {
    // The bot's answers to commands come through its application's webhook, and no persona said them.
    if (message.webhook_id === self.applicationId) return [];
    // Discord leaves out of its list anyone who was named but not pinged, so known members are added.
    const named = [...(message.mentions ?? []), ...members.map((member) => member.user)];
    const mentions = named.map((user) => ({ ...user, member: memberOf(user) }));
    const complete = {
      ...message,
      guild_id: spaceId ?? undefined,
      member: memberOf(message.author),
      mentions,
    };
    return translateMessage(complete, { self, guild, webhooks }) ?? [];
  });
}

/** Newest first, as far back as `isWanted` holds. */
export async function readPages(
  api: DiscordApi,
  query: Omit<HistoryQuery, "spaceId">,
  signal: AbortSignal,
  isWanted: (message: MessageData) => boolean = () => true,
): Promise<MessageData[]> {
  const messages: MessageData[] = [];
  while (messages.length < query.limit) {
    const limit = Math.min(PAGE_SIZE, query.limit - messages.length);
    const before = messages.at(-1)?.id ?? query.beforeId;
    const range = { limit: String(limit), ...(before && { before }) };
    const page = await api.get<MessageData[]>(`/channels/${query.channelId}/messages`, signal, range);
    const wanted = page.filter(isWanted);
    messages.push(...wanted);
    if (wanted.length < limit) break;
  }
  return messages;
}

async function readGuild(
  api: DiscordApi,
  id: string,
  channelId: string,
  signal: AbortSignal,
): Promise<Guild> {
  const [data, channels] = await Promise.all([
    api.get<GuildData>(`/guilds/${id}`, signal),
    api.get<ChannelData[]>(`/guilds/${id}/channels`, signal),
  ]);
  const isThread = !channels.some((channel) => channel.id === channelId);
  const threads = isThread ? [await api.get<ChannelData>(`/channels/${channelId}`, signal)] : [];
  return new Guild({ ...data, channels, threads });
}

async function readMembers(
  api: DiscordApi,
  guildId: string,
  messages: MessageData[],
  signal: AbortSignal,
): Promise<APIGuildMember[]> {
  const authors = messages.filter((message) => !message.webhook_id).map((message) => message.author.id);
  const named = messages.flatMap(({ content = "" }) => content.match(/(?<=<@!?)\d+(?=>)/g) ?? []);
  const ids = [...new Set([...authors, ...named])].slice(0, MOST_NICKNAMES);
  // History with a missing nickname is better than no history.
  const found = await Promise.allSettled(ids.map((id) => findMember(api, guildId, id, signal)));
  return found.flatMap((result) => (result.status === "fulfilled" && result.value) || []);
}
