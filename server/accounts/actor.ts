import { TroupeError } from "../errors.ts";

const RANKS = { member: 1, moderator: 2, admin: 3 } as const;

export type Role = keyof typeof RANKS;

export interface Actor {
  personId: string;
  /** `operator` is a command run on the machine itself. */
  via: "session" | "api-key" | "operator";
  isOwner: boolean;
  roles: ReadonlyMap<string, Role>;
}

export function hasRole(actor: Actor, spaceId: string, least: Role) {
  const role = actor.roles.get(spaceId);
  return actor.isOwner || (role !== undefined && RANKS[role] >= RANKS[least]);
}

/** The spaces where the actor holds this role or a higher one. The owner needs none. */
export const spacesWithRole = (actor: Actor, least: Role) =>
  [...actor.roles.keys()].filter((spaceId) => hasRole(actor, spaceId, least));

export function requireRole(actor: Actor, spaceId: string, least: Role) {
  if (hasRole(actor, spaceId, least)) return;
  const who = { member: "a member", moderator: "a moderator", admin: "an admin" }[least];
  throw new TroupeError("forbidden", `Only ${who} of that server can do this.`);
}

export function requireOwner(actor: Actor) {
  if (!actor.isOwner) throw new TroupeError("forbidden", "Only the owner of this installation can do this.");
}
