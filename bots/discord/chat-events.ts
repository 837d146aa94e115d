import type { Inbox, IncomingMessage } from "../../server/runs/inbox.ts";
import { toPlatformError } from "./errors.ts";
import type { ChannelData, Guild } from "./guild.ts";
import type { Identity } from "./identity.ts";
import type { AcceptedCall } from "./interactions.ts";
import { type MessageData, translateMessage } from "./translate-message.ts";
import type { Link } from "./webhooks.ts";

interface Setting extends Link {
  inbox: Inbox;
  self: Identity;
  guilds: Map<string, Guild>;
  signal: AbortSignal;
}

const UNSEEN_THREAD =
  "The bot cannot see this thread. Mention it here once, or use the command in a channel.";

export async function passMessage(data: MessageData, setting: Setting): Promise<void> {
  const message = await readMessage(data, setting);
  if (message) void setting.inbox.message(message);
}

export async function passEdit(data: MessageData, setting: Setting): Promise<void> {
  // An update can come with only the fields that changed, which would pass for a message without text.
  if (!data.author || data.content === undefined) return;
  const message = await readMessage(data, setting);
  if (message)
    void setting.inbox.messageEdited(message, data.edited_timestamp ? new Date(data.edited_timestamp) : null);
}

export async function passCommand(
  { call, channel, responder }: AcceptedCall,
  setting: Setting,
): Promise<void> {
  const guild = setting.guilds.get(call.spaceId ?? "");
  if (channel?.thread_metadata && channel.parent_id) guild?.channels.set(channel.id, channel);
  if (!(await learnChannel(guild, call.channelId, setting))) {
    responder.refuse(UNSEEN_THREAD).catch(() => {});
    return;
  }
  const thread = guild?.toThread(call.channelId);
  void setting.inbox.command({ ...call, ...(thread && { thread }) }, responder);
}

async function readMessage(data: MessageData, setting: Setting): Promise<IncomingMessage | undefined> {
  const guild = setting.guilds.get(data.guild_id ?? "");
  if (!(await learnChannel(guild, data.channel_id, setting))) return undefined;
  const home = guild?.toThread(data.channel_id)?.parentId ?? data.channel_id;
  await setting.webhooks.recognise([data], home, setting.signal);
  return translateMessage(data, { ...setting, guild });
}

/** Looks up a thread that was never announced. Without it, nobody knows who may read what is said there. */
async function learnChannel(
  guild: Guild | undefined,
  id: string,
  { api, signal }: Setting,
): Promise<boolean> {
  if (!guild || guild.channels.has(id)) return true;
  try {
    guild.channels.set(id, await api.get<ChannelData>(`/channels/${id}`, signal));
    return true;
  } catch (error) {
    if (toPlatformError(error).retryable) throw error;
    return false;
  }
}
