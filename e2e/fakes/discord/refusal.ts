/** Discord's JSON error codes, each with its HTTP status and message. */
const REFUSALS = {
  unauthorized: [401, 0, "401: Unauthorized"],
  unknownRoute: [404, 0, "404: Not Found"],
  unknownChannel: [404, 10003, "Unknown Channel"],
  unknownGuild: [404, 10004, "Unknown Guild"],
  unknownMember: [404, 10007, "Unknown Member"],
  unknownMessage: [404, 10008, "Unknown Message"],
  unknownEmoji: [400, 10014, "Unknown Emoji"],
  unknownWebhook: [404, 10015, "Unknown Webhook"],
  unknownInteraction: [404, 10062, "Unknown interaction"],
  tooManyWebhooks: [400, 30007, "Maximum number of webhooks reached (15)"],
  tooLarge: [413, 40005, "Request entity too large"],
  alreadyAcknowledged: [400, 40060, "Interaction has already been acknowledged."],
  notTheAuthor: [403, 50005, "Cannot edit a message authored by another user"],
  wrongChannelType: [400, 50024, "Cannot execute action on this channel type"],
  invalidWebhookToken: [401, 50027, "Invalid Webhook Token"],
  invalidSticker: [400, 50081, "Cannot use this sticker"],
  archivedThread: [400, 50083, "Thread is archived"],
  forumNeedsThread: [400, 220001, "Webhooks posted to forum channels must have a thread_name or thread_id"],
  unknownUser: [404, 10013, "Unknown User"],
  slowMode: [400, 20016, "This action cannot be performed due to slowmode rate limit."],
  missingAccess: [403, 50001, "Missing Access"],
  emptyMessage: [400, 50006, "Cannot send an empty message"],
  cannotDm: [403, 50007, "Cannot send messages to this user"],
  notTextChannel: [400, 50008, "Cannot send messages in a non-text channel"],
  missingPermissions: [403, 50013, "Missing Permissions"],
  invalidForm: [400, 50035, "Invalid Form Body"],
  invalidJson: [400, 50109, "The request body contains invalid JSON."],
  noMutualServer: [403, 50278, "Cannot send messages to this user due to having no mutual guilds"],
  replyNeedsHistory: [403, 160002, "Cannot reply without permission to read message history"],
  lockedThread: [403, 160005, "Thread is locked"],
  autoMod: [400, 200000, "Message was blocked by automatic moderation"],
  harmfulLink: [400, 240000, "Message blocked by harmful links filter"],
  serverError: [500, 0, "500: Internal Server Error"],
} as const;

export type RefusalName = keyof typeof REFUSALS;

/** Thrown by a route to answer with an error. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: object;
  readonly headers: Record<string, string>;

  constructor(status: number, body: object, headers: Record<string, string> = {}) {
    super(JSON.stringify(body));
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export function refusal(name: RefusalName, errors?: object): Refusal {
  const [status, code, message] = REFUSALS[name];
  return new Refusal(status, { code, message, errors });
}

export function invalidField(field: string, code: string, message: string): Refusal {
  return refusal("invalidForm", { [field]: { _errors: [{ code, message }] } });
}

export function rateLimited(seconds: number): Refusal {
  return new Refusal(
    429,
    { message: "You are being rate limited.", retry_after: seconds, global: false },
    {
      "retry-after": String(Math.ceil(seconds)),
      "x-ratelimit-limit": "5",
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset-after": String(seconds),
      "x-ratelimit-scope": "user",
    },
  );
}
