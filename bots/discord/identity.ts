import type { APIApplication, APIUser } from "discord.js";
import type { DiscordApi } from "./api.ts";
import { toPlatformError } from "./errors.ts";

export interface Identity {
  user: APIUser;
  applicationId: string;
}

const known = new WeakMap<DiscordApi, Identity>();

/** Empty if it is refused: a proxy may not pass this route on, and the bot can chat without it. */
export function readApplication(api: DiscordApi, signal: AbortSignal): Promise<Partial<APIApplication>> {
  return api.get<APIApplication>("/applications/@me", signal).catch((error) => {
    if (toPlatformError(error).retryable) throw error;
    return {};
  });
}

/** Whose token this is. Asked once, since the ids never change. */
export async function identify(api: DiscordApi, signal: AbortSignal): Promise<Identity> {
  const remembered = known.get(api);
  if (remembered) return remembered;
  const [user, application] = await Promise.all([
    api.get<APIUser>("/users/@me", signal),
    readApplication(api, signal),
  ]);
  // Only very old applications have an id other than their bot's.
  const identity = { user, applicationId: application.id ?? user.id };
  known.set(api, identity);
  return identity;
}
