import type { FakeChannel } from "./channel.ts";
import type { FakeMessage } from "./message.ts";
import { refusal } from "./refusal.ts";
import type { World } from "./world.ts";

export function visibleChannel(world: World, id: string): FakeChannel {
  const channel = world.channels.get(id);
  if (!channel) throw refusal("unknownChannel");
  if (!channel.botCan("view")) throw refusal("missingAccess");
  return channel;
}

export function messageIn(channel: FakeChannel, id: string | undefined): FakeMessage {
  const message = channel.messages.find((one) => one.id === id);
  if (!message) throw refusal("unknownMessage");
  return message;
}

export function writableChannel(world: World, id: string): FakeChannel {
  const channel = visibleChannel(world, id);
  const { kind, recipient } = channel;
  if (kind === "category" || kind === "forum") throw refusal("notTextChannel");
  if (!channel.botCan(channel.isThread ? "sendInThreads" : "send")) throw refusal("missingPermissions");
  if (channel.locked && !channel.botCan("manageThreads")) throw refusal("lockedThread");
  if (recipient) {
    const sharesServer = [...world.servers.values()].some((server) => server.members.has(recipient.id));
    if (!sharesServer) throw refusal("noMutualServer");
    if (!recipient.acceptsDms) throw refusal("cannotDm");
  }
  return channel;
}
