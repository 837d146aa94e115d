import { createDiscordPlatform } from "../bots/discord/index.ts";
import { createTelegramPlatform } from "../bots/telegram/index.ts";
import type { Db } from "../db/database.ts";
import type { Config } from "../server/config.ts";
import type { WiredPlatform } from "../server/platforms/platforms.ts";
import { sharedCounters } from "../server/platforms/shared-counters.ts";

/** Without `db` they can only be asked about a token. */
export const wirePlatforms = (config: Config, db?: Db): WiredPlatform[] => [
  {
    platform: createDiscordPlatform({ apiUrl: config.discord.apiUrl, shards: config.discord.shards }),
    variable: { name: "DISCORD_TOKEN", value: config.discord.token },
  },
  {
    platform: createTelegramPlatform({
      apiUrl: config.telegram?.apiUrl,
      shared: db && sharedCounters(db, "telegram"),
    }),
    variable: { name: "TELEGRAM_TOKEN", value: config.telegram?.token },
  },
];
