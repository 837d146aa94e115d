import type { ChannelHealth } from "../../server/runs/platform.ts";
import { PRIVACY_MODE } from "./inspect-bot.ts";
import type { Link } from "./link.ts";
import { isAdmin } from "./members.ts";

const NEEDS = [
  { right: "can_send_messages", permission: "Send Text Messages", neededFor: "every reply", essential: true },
  {
    right: "can_send_photos",
    permission: "Send Photos",
    neededFor: "expressions and tools' images",
    essential: false,
  },
  {
    right: "can_send_other_messages",
    permission: "Send Stickers & GIFs",
    neededFor: "animated expressions",
    essential: false,
  },
  { right: "can_send_documents", permission: "Send Files", neededFor: "long approvals", essential: false },
] as const;

/** Rights are the whole group's, so its main chat stands for its topics. */
export function readHealth(link: Link, spaceId: string, signal: AbortSignal): Promise<ChannelHealth[]> {
  const { api } = link;
  return link.about(Number(spaceId), async (chat_id) => {
    const [me, chat, member] = await Promise.all([
      api.getMe(signal),
      api.call("getChat", { chat_id }, signal),
      api.call("getChatMember", { chat_id, user_id: api.botId }, signal),
    ]);
    if (isAdmin(member)) return [{ channelId: spaceId, missing: [], problems: [] }];
    const limits = [chat.permissions, member.status === "restricted" ? member : undefined];
    const missing = NEEDS.flatMap(({ right, ...need }) =>
      limits.some((one) => one?.[right] === false) ? need : [],
    );
    return [{ channelId: spaceId, missing, problems: me.can_read_all_group_messages ? [] : [PRIVACY_MODE] }];
  });
}
