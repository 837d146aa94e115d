import type { Inbox, IncomingMessage } from "../../server/runs/inbox.ts";
import { toPlatformError } from "./errors.ts";
import type { ChannelData, Guild } from "./guild.ts";
import type { Identity } from "./identity.ts";
import type { AcceptedCall } from "./interactions.ts";
import { findMember } from "./members.ts";
import { mentionsIn, nameEmojis } from "./mention-tokens.ts";
import { findMentions, type MessageData, translateMessage } from "./translate-message.ts";
import type { Link } from "./webhooks.ts";

interface Setting extends Link {
  inbox: Inbox;
  self: Identity;
  guilds: Map<string, Guild>;
  signal: AbortSignal;
}

const MOST_LOOKUPS = 10;
const LOOKUP_WAIT_MS = 2000;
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
  const options = Object.fromEntries(
    Object.entries(call.options).map(([name, text]) => [name, nameEmojis(text)]),
  );
  const mentions = await explainTokens(Object.values(options).join("\n"), guild, setting);
  void setting.inbox.command(
    { ...call, options, ...(thread && { thread }), ...(mentions.length > 0 && { mentions }) },
    responder,
  );
}

/** Discord does not promise to say who is mentioned in an option, as it does for a message. */
async function explainTokens(text: string, guild: Guild | undefined, { api, self, signal }: Setting) {
  const ids = new Set(
    mentionsIn(text)
      .filter(({ kind }) => kind === "person")
      .map(({ id }) => id),
  );
  const soon = AbortSignal.any([signal, AbortSignal.timeout(LOOKUP_WAIT_MS)]);
  const lookUp = (id: string) =>
    findMember(api, guild?.id ?? "", id, soon).then(
      (member) => (member ? [{ ...member.user, member }] : []),
      () => [],
    );
  const users = guild ? await Promise.all([...ids].slice(0, MOST_LOOKUPS).map(lookUp)) : [];
  return findMentions(text, users.flat(), { self, guild });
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
