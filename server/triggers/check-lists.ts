import type { SilenceReason } from "../runs/silence-reasons.ts";
import type { NamedLayer } from "../settings/resolve-settings.ts";
import type { Settings } from "../settings/settings-schema.ts";

interface Lists {
  layers: NamedLayer[];
  values: Pick<Settings, "allow">;
}

/** The platform's ids. Roles are undefined where they could not be found out. */
interface Who {
  userIds: string[];
  roleIds: string[] | undefined;
}

/** The narrowest allow list holds. Denials add up, so that a channel's own list lets nobody back in. */
const denials = ({ layers }: Lists) => layers.flatMap(({ values }) => values.deny ?? []);

export const dependsOnRoles = (lists: Lists) =>
  [lists.values.allow, ...denials(lists)].some(({ roles }) => roles.length > 0);

/** Why the allow and deny lists turn a person away, if they do. */
export function checkLists(lists: Lists, { userIds, roleIds }: Who): SilenceReason | undefined {
  const names = ({ roles, people }: Settings["allow"]) =>
    people.some(({ id }) => userIds.includes(id)) || roles.some(({ id }) => roleIds?.includes(id));
  const denied = denials(lists);
  if (denied.some(names)) return "denied";
  if (!roleIds && denied.some(({ roles }) => roles.length > 0)) return "roles_unknown";

  const { allow } = lists.values;
  if (allow.roles.length + allow.people.length === 0 || names(allow)) return undefined;
  return !roleIds && allow.roles.length > 0 ? "roles_unknown" : "not_allowed";
}
