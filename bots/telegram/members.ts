import type { ChatMember } from "grammy/types";
import type { SpaceMember } from "../../server/runs/platform.ts";
import { unlessItSays } from "./errors.ts";
import type { Link } from "./link.ts";
import { nameOf } from "./markdown/from-entities.ts";

export const isAdmin = ({ status }: ChatMember) => status === "creator" || status === "administrator";

export const isPresent = (member: ChatMember) =>
  member.status === "restricted" ? member.is_member : member.status !== "left" && member.status !== "kicked";

export async function readMember(
  link: Link,
  spaceId: string,
  userId: string,
  signal: AbortSignal,
): Promise<SpaceMember | null> {
  if (!/^\d+$/.test(userId)) return null;
  const member = await link
    .about(Number(spaceId), (chat_id) =>
      link.api.call("getChatMember", { chat_id, user_id: Number(userId) }, signal),
    )
    .catch(unlessItSays(/(user|member) not found|PARTICIPANT_ID_INVALID|USER_ID_INVALID/i));
  if (!member || !isPresent(member)) return null;
  return { id: userId, name: nameOf(member.user), roleIds: [], managesSpace: isAdmin(member) };
}
