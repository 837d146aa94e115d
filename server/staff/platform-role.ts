import { highestRole, type Role } from "../accounts/actor.ts";
import type { SpaceMember } from "../runs/platform.ts";
import type { Settings } from "../settings/settings-schema.ts";

/** The role of someone who is in a space. A role that the owner `granted` can raise it, and never lowers it. */
export function platformRole(
  { managesSpace, roleIds }: Pick<SpaceMember, "managesSpace" | "roleIds">,
  moderatorRoles: Settings["moderatorRoles"],
  granted?: Role | null,
): Role {
  const moderates = moderatorRoles.some(({ id }) => roleIds.includes(id));
  return highestRole(managesSpace ? "admin" : moderates ? "moderator" : "member", granted);
}
