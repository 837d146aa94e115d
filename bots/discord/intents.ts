import type { APIApplication } from "discord.js";

/** https://discord.com/developers/docs/events/gateway#list-of-intents */
const INTENT = {
  guilds: 1 << 0,
  members: 1 << 1,
  bans: 1 << 2,
  expressions: 1 << 3,
  presences: 1 << 8,
  guildMessages: 1 << 9,
  guildReactions: 1 << 10,
  directMessages: 1 << 12,
  directReactions: 1 << 13,
  messageContent: 1 << 15,
};

/** Each grant has two application flags: one from before Discord's review, one from after it. */
const GRANT = {
  presences: (1 << 12) | (1 << 13),
  members: (1 << 14) | (1 << 15),
  messageContent: (1 << 18) | (1 << 19),
};

type Application = Partial<Pick<APIApplication, "flags">>;

export function isGranted(intent: keyof typeof GRANT, { flags }: Application): boolean {
  return ((flags ?? 0) & GRANT[intent]) !== 0;
}

const OPTIONAL = ["members", "presences"] as const;

/** Asking for an intent that was not granted ends the connection, so the optional ones are checked first. */
export function intentsFor(application: Application): number {
  const all = Object.values(INTENT).reduce((bits, bit) => bits | bit);
  return OPTIONAL.filter((name) => !isGranted(name, application)).reduce(
    (bits, name) => bits & ~INTENT[name],
    all,
  );
}

export const REQUIRED_INTENTS = intentsFor({});
