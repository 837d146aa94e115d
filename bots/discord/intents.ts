import type { APIApplication } from "discord.js";

/** https://discord.com/developers/docs/events/gateway#list-of-intents */
const INTENT = {
  guilds: 1 << 0,
  members: 1 << 1,
  bans: 1 << 2,
  guildMessages: 1 << 9,
  directMessages: 1 << 12,
  messageContent: 1 << 15,
};

/** Each grant has two application flags: one from before Discord's review, one from after it. */
const GRANT = {
  members: (1 << 14) | (1 << 15),
  messageContent: (1 << 18) | (1 << 19),
};

type Application = Partial<Pick<APIApplication, "flags">>;

export function isGranted(intent: keyof typeof GRANT, { flags }: Application): boolean {
  return ((flags ?? 0) & GRANT[intent]) !== 0;
}

/** Asking for an intent that was not granted ends the connection, so the optional one is checked first. */
export function intentsFor(application: Application): number {
  const { guilds, members, bans, guildMessages, directMessages, messageContent } = INTENT;
  const required = guilds | bans | guildMessages | directMessages | messageContent;
  return isGranted("members", application) ? required | members : required;
}
