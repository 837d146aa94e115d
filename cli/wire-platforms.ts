import { createDiscordPlatform } from "../bots/discord/index.ts";
import { createTelegramPlatform } from "../bots/telegram/index.ts";
import type { Config } from "../server/config.ts";
import type { WiredPlatform } from "../server/platforms/platforms.ts";

export const wirePlatforms = (config: Config): WiredPlatform[] => [
  {
    platform: createDiscordPlatform({ apiUrl: config.discord.apiUrl, shards: config.discord.shards }),
    variable: { name: "DISCORD_TOKEN", value: config.discord.token },
  },
  {
    platform: createTelegramPlatform({ apiUrl: config.telegram?.apiUrl }),
    variable: { name: "TELEGRAM_TOKEN", value: config.telegram?.token },
  },
];
