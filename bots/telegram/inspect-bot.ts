import { TroupeError } from "../../server/errors.ts";
import type { BotProfile } from "../../server/runs/platform.ts";
import type { TelegramApi } from "./api.ts";
import { toPlatformError } from "./errors.ts";

export const PRIVACY_MODE =
  "Privacy mode is on, so in a group the bot gets only commands and replies to its own messages. It misses mentions, trigger words and the talk around them. Send /setprivacy to @BotFather and choose Disable, then remove the bot from each group and add it again. Or make it an admin of the group.";

const NO_GROUPS = "The bot cannot be added to groups. Send /setjoingroups to @BotFather and choose Enable.";

export async function inspectBot(api: TelegramApi, signal: AbortSignal): Promise<BotProfile> {
  try {
    const me = await api.getMe(signal);
    return {
      userId: String(me.id),
      name: me.username,
      inviteUrl: `https://t.me/${me.username}?startgroup=true`,
      problems: [],
      warnings: [
        ...(me.can_read_all_group_messages ? [] : [PRIVACY_MODE]),
        ...(me.can_join_groups ? [] : [NO_GROUPS]),
      ],
    };
  } catch (error) {
    const cause = toPlatformError(error);
    throw new TroupeError(cause.retryable ? "unavailable" : "invalid", cause.message, { cause });
  }
}
