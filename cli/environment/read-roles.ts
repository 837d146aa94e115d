import { TroupeError } from "../../server/errors.ts";
import { PROCESS_ROLES, type ProcessRole } from "../../server/processes/roles.ts";

const NAMES: readonly string[] = [...PROCESS_ROLES, "all"];

export const ROLES_RULE = "must be web, gateway, worker or all, or several of them with commas between";

/** Undefined unless every name in the list is known. */
export function parseRoles(list: string): ProcessRole[] | undefined {
  const names = list.split(",").map((name) => name.trim().toLowerCase());
  if (!names.every((name) => NAMES.includes(name))) return undefined;
  return PROCESS_ROLES.filter((role) => names.includes(role) || names.includes("all"));
}

/** The roles that `--role` gives, else those of TROUPE_ROLE, else all. */
export function readRoles(
  flags: string[] | undefined,
  config: { roles?: ProcessRole[]; databaseUrl?: string },
): readonly ProcessRole[] {
  const roles = flags ? parseRoles(flags.join(",")) : (config.roles ?? PROCESS_ROLES);
  if (!roles) throw new TroupeError("invalid", `--role ${ROLES_RULE}.`);
  if (roles.length < PROCESS_ROLES.length && !config.databaseUrl) {
    throw new TroupeError(
      "invalid",
      `Splitting the roles needs DATABASE_URL, because only one process can hold the embedded database. Set it to a Postgres server, or start without ${flags ? "--role" : "TROUPE_ROLE"}.`,
    );
  }
  return roles;
}
