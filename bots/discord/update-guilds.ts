import type { GatewayDispatchPayload } from "discord.js";
import { Guild } from "./guild.ts";

/** Applies an event to the known servers, and tells which one's space has changed or which one was left. */
export function updateGuilds(
  guilds: Map<string, Guild>,
  event: GatewayDispatchPayload,
): { changed?: Guild; left?: string } | undefined {
  function edit(guildId: string | undefined, change: (guild: Guild) => void) {
    const guild = guilds.get(guildId ?? "");
    if (!guild) return undefined;
    const before = JSON.stringify(guild.toSpace());
    change(guild);
    return JSON.stringify(guild.toSpace()) === before ? undefined : { changed: guild };
  }

  switch (event.t) {
    case "GUILD_CREATE": {
      if (event.d.unavailable) return undefined;
      const guild = new Guild(event.d);
      guilds.set(guild.id, guild);
      return { changed: guild };
    }
    case "GUILD_DELETE":
      // An outage, which is no reason to forget the server.
      if (event.d.unavailable) return undefined;
      guilds.delete(event.d.id);
      return { left: event.d.id };
    case "GUILD_UPDATE":
      return edit(event.d.id, (guild) => guild.update(event.d));
    case "GUILD_ROLE_CREATE":
    case "GUILD_ROLE_UPDATE":
      return edit(event.d.guild_id, ({ roles }) => roles.set(event.d.role.id, event.d.role));
    case "GUILD_ROLE_DELETE":
      return edit(event.d.guild_id, ({ roles }) => roles.delete(event.d.role_id));
    case "CHANNEL_CREATE":
    case "CHANNEL_UPDATE":
    case "THREAD_CREATE":
    case "THREAD_UPDATE":
      return edit(event.d.guild_id, ({ channels }) => {
        // A busy server gathers threads without end, so archived ones are let go.
        if ("thread_metadata" in event.d && event.d.thread_metadata?.archived) channels.delete(event.d.id);
        else channels.set(event.d.id, event.d);
      });
    case "CHANNEL_DELETE":
    case "THREAD_DELETE":
      return edit(event.d.guild_id, (guild) => guild.removeChannel(event.d.id));
    case "THREAD_LIST_SYNC":
      return edit(event.d.guild_id, ({ channels }) => {
        for (const thread of event.d.threads) channels.set(thread.id, thread);
      });
    default:
      return undefined;
  }
}
