import type { FakeChannel } from "./channel.ts";

/** Who was really notified by a message. */
export interface Pings {
  everyone: boolean;
  roleIds: string[];
  userIds: string[];
}

export interface AllowedMentions {
  parse?: ("everyone" | "roles" | "users")[];
  roles?: string[];
  users?: string[];
  replied_user?: boolean;
}

/** What Discord assumes when a message says nothing about its mentions. */
const ALLOW_ALL: AllowedMentions = { parse: ["everyone", "roles", "users"], replied_user: true };

export function findPings(
  message: { text: string; channel: FakeChannel; repliedUserId: string | undefined },
  allowed = ALLOW_ALL,
): Pings {
  const { text, channel, repliedUserId } = message;
  const named = (pattern: RegExp, kind: "roles" | "users") =>
    Array.from(text.matchAll(pattern), ([, id = ""]) => id).filter(
      (id) => allowed.parse?.includes(kind) || allowed[kind]?.includes(id),
    );
  const replied = allowed.replied_user && repliedUserId ? [repliedUserId] : [];
  return {
    everyone: Boolean(channel.server && allowed.parse?.includes("everyone") && /@(everyone|here)/.test(text)),
    roleIds: channel.server ? [...new Set(named(/<@&(\d+)>/g, "roles"))] : [],
    userIds: [...new Set([...named(/<@!?(\d+)>/g, "users"), ...replied])],
  };
}
