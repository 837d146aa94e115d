import { actorOfStoredKey } from "../api-keys/actor-of-stored-key.ts";
import type { Services } from "../services.ts";
import type { RolesOf } from "../staff/recheck-rights.ts";
import type { Actor } from "./actor.ts";
import { sameSecret } from "./passwords.ts";

export async function actorOfKey(
  services: Services,
  key: string,
  operatorKey: string,
  rolesOnPlatform: RolesOf,
): Promise<Actor | null> {
  const { config, home } = services;
  const owner = { personId: home.ownerId, isOwner: true, roles: new Map() };
  if (sameSecret(key, operatorKey)) return { ...owner, via: "operator" };
  if (config.apiKey && sameSecret(key, config.apiKey)) return { ...owner, via: "api-key" };
  return actorOfStoredKey(services, key, rolesOnPlatform);
}
