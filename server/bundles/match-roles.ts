import { TroupeError } from "../errors.ts";
import { isCalled } from "../imports/names.ts";
import type { Caller } from "../services.ts";
import type { Space } from "../spaces/find-space.ts";
import { listRoles } from "../staff/directory.ts";
import type { Bundle } from "./bundle-schema.ts";

export interface Role {
  id: string;
  name: string;
}

export type RoleMatches = Awaited<ReturnType<typeof matchRoles>>;

/** It asks the platform, so call it before the transaction. */
export async function matchRoles(caller: Caller, space: Space, bundle: Bundle, signal: AbortSignal) {
  const { platform, platformId } = bundle.server;
  /** The file's own ids hold, in this installation or another. */
  const sameServer = platform !== null && platform === space.platform && platformId === space.platformId;
  let known: Role[] = [];
  let problem: string | undefined;
  try {
    if (!sameServer && namesRoles(bundle)) known = await listRoles(caller, { spaceId: space.id }, signal);
  } catch (error) {
    if (!(error instanceof TroupeError && error.code === "unavailable")) throw error;
    problem = error.message;
  }
  /** Every role that it could be. */
  const candidates = (role: Role): Role[] =>
    sameServer ? [role] : known.flatMap(({ id, name }) => (isCalled(name, role.name) ? { id, name } : []));
  return {
    sameServer,
    problem,
    candidates,
    /** For a role that gets something, where a guess could give it to the wrong people. */
    only(role: Role) {
      const [match, namesake] = candidates(role);
      return namesake ? undefined : match;
    },
    whyNot(role: Role) {
      if (problem) return `the role ${role.name} could not be looked up`;
      return `${candidates(role).length > 1 ? "several roles are" : "no role is"} called ${role.name} here`;
    },
  };
}

function namesRoles({ settings, channels, limits }: Bundle) {
  const layers = [settings, ...channels.map((channel) => channel.settings)];
  return (
    limits.some(({ role }) => role) ||
    layers.some(({ values: { allow, deny } }) => allow?.roles.length || deny?.roles.length)
  );
}
