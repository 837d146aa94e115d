import { TroupeError } from "../errors.ts";

const RANKS = { member: 1, moderator: 2, admin: 3 } as const;

export const ROLE_NAMES = { member: "a member", moderator: "a moderator", admin: "an admin" };

export const RANK_NAMES = { ...ROLE_NAMES, owner: "the owner" };

export type Role = keyof typeof RANKS;

export interface Actor {
  personId: string;
  /** `operator` is a command run on the machine itself. */
  via: "session" | "api-key" | "operator";
  /** For a session that began with a password. */
  signedInAt?: number;
  isOwner: boolean;
  roles: ReadonlyMap<string, Role>;
  /** Set for a key that was made in the dashboard. Even what is its holder's own is closed to it in other spaces. */
  scope?: { spaceId: string; role: Role };
}

export const lowestRole = (role: Role, other: Role) => (RANKS[other] < RANKS[role] ? other : role);

export const highestRole = (role: Role, other?: Role | null) =>
  other && RANKS[other] > RANKS[role] ? other : role;

export function hasRole(actor: Actor, spaceId: string, least: Role) {
  const role = actor.roles.get(spaceId);
  return actor.isOwner || (role !== undefined && RANKS[role] >= RANKS[least]);
}

/** The spaces where the actor holds this role or a higher one. The owner needs none. */
export const spacesWithRole = (actor: Actor, least: Role) =>
  [...actor.roles.keys()].filter((spaceId) => hasRole(actor, spaceId, least));

export function requireRole(actor: Actor, spaceId: string, least: Role) {
  if (hasRole(actor, spaceId, least)) return;
  const only = `Only ${ROLE_NAMES[least]} of that server can do this`;
  // Somebody who is in the server has no role here while its web chat is closed to members.
  const unless = least === "member" ? ", and only while its admins let members use the web chat" : "";
  throw new TroupeError("forbidden", `${only}${unless}.`);
}

export function requireOwner(actor: Actor) {
  if (!actor.isOwner) throw new TroupeError("forbidden", "Only the owner of this installation can do this.");
}
