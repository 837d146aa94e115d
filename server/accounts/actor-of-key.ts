import type { Services } from "../services.ts";
import type { Actor } from "./actor.ts";
import { sameSecret } from "./passwords.ts";

export function actorOfKey({ config, home }: Services, key: string, operatorKey: string): Actor | null {
  const owner = { personId: home.ownerId, isOwner: true, roles: new Map() };
  if (sameSecret(key, operatorKey)) return { ...owner, via: "operator" };
  if (config.apiKey && sameSecret(key, config.apiKey)) return { ...owner, via: "api-key" };
  return null;
}
