import { PlatformError, type Refused } from "../../server/runs/platform.ts";

const BAD_TOKEN =
  "Telegram refused the bot token. Send /token to @BotFather, choose the bot, and give Troupe the one that it shows.";

/** The Bot API has no error codes, only these words. The first that matches applies. */
const REFUSALS: [RegExp, string, Refused?][] = [
  [
    /message to (edit|delete|react) not found|MESSAGE_ID_INVALID/i,
    "The message was deleted. Send a new one.",
    "gone",
  ],
  [/message can't be edited/i, "Telegram no longer lets the bot edit that message.", "edit"],
  [/blocked by the user/i, "This person has blocked the bot. They can unblock it in its chat."],
  [/user is deactivated/i, "This person's Telegram account was deleted."],
  [
    /can't initiate conversation/i,
    "This person has never opened the bot's chat. They must press Start there first.",
  ],
  [
    /kicked|not a member|group chat was deleted/i,
    "The bot is no longer in this group. Add it again with the invite link.",
  ],
  [
    /chat not found/i,
    "The bot does not know this chat. Add it to the group again, or press Start in its chat.",
  ],
  [/TOPIC_CLOSED/i, "The topic is closed. Reopen it, or make the bot an admin who may manage topics."],
  [/thread not found|TOPIC_DELETED/i, "The topic was deleted. Talk to the bot in another one."],
  [
    /not enough rights|no rights|CHAT_(WRITE|SEND_\w+)_FORBIDDEN|CHAT_RESTRICTED/i,
    "The bot may not send that here. Allow it under the group's Permissions, or make the bot an admin.",
  ],
  [/REACTION_INVALID/i, "Telegram offers only some emojis as reactions, and a group can allow fewer."],
  [/file is too big/i, "Telegram lets a bot fetch files of up to 20 MB. Send a smaller one."],
  [
    /file.id|file is temporarily unavailable/i,
    "Telegram no longer has the file for this bot. Upload it again.",
  ],
];

/** The fields of grammY's errors, read by shape because that library is loaded late. */
interface Failure {
  error_code?: number;
  description?: string;
  parameters?: { retry_after?: number; migrate_to_chat_id?: number };
  /** What the network said. */
  error?: { code?: string };
  cause?: { code?: string };
}

/** grammY's own errors hold the request, or its address with the token, so only this much of them is kept. */
class Refusal extends Error {
  readonly status: number;
  readonly movedTo: number | undefined;

  constructor({ error_code = 0, description = "", parameters }: Failure) {
    super(description);
    this.status = error_code;
    this.movedTo = parameters?.migrate_to_chat_id;
  }
}

export const badToken = () => new PlatformError(BAD_TOKEN, { retryable: false });

export function unreachable(detail: string) {
  const message = `Troupe could not reach Telegram (${detail}). Check this machine's connection.`;
  return new PlatformError(message, { retryable: true });
}

export function flooded(waitMs: number) {
  const message = `Telegram is limiting how fast the bot may write. It can go on in ${Math.ceil(waitMs / 1000)} seconds.`;
  return new PlatformError(message, { retryable: true, retryAfterMs: Math.ceil(waitMs) });
}

export function toPlatformError(error: unknown): PlatformError {
  if (error instanceof PlatformError) return error;
  const failure: Failure = Object(error);
  const { error_code: status, description = "", parameters } = failure;
  if (status === undefined) return unreachable(failure.error?.code ?? failure.cause?.code ?? "no answer");
  if (status === 429) return flooded((parameters?.retry_after ?? 5) * 1000);
  if (status >= 500) return unreachable(`HTTP ${status}`);
  if (status === 401 || status === 404) return badToken();

  const cause = new Refusal(failure);
  if (status === 409) {
    const message =
      "Another program is reading this bot's messages, and Telegram allows one. Stop it, or make a bot for Troupe alone.";
    return new PlatformError(message, { retryable: true, cause });
  }
  const unknown = `Telegram refused the request (${description}). If it happens again, report it to Troupe's maintainers.`;
  const [, message = unknown, refused] = REFUSALS.find(([words]) => words.test(description)) ?? [];
  return new PlatformError(message, { retryable: false, refused, cause });
}

export const refusalIn = (error: unknown) =>
  error instanceof PlatformError && error.cause instanceof Refusal ? error.cause : undefined;

/** Whether Telegram refused a request with these words. */
export const says = (error: unknown, words: RegExp) => words.test(refusalIn(error)?.message ?? "");

/** For `catch`, where that refusal means that there is nothing to do. */
export const unlessItSays = (words: RegExp) => (error: unknown) => {
  if (!says(error, words)) throw error;
  return undefined;
};

export const NOT_MODIFIED = /message is not modified/i;
