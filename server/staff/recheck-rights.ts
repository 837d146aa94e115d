import { type platformAccounts, standings } from "../../db/schema/index.ts";
import type { Role } from "../accounts/actor.ts";
import { TroupeError } from "../errors.ts";
import type { Services } from "../services.ts";
import { forgetMember } from "../spaces/sync-spaces.ts";
import { askPlatform } from "./ask-platform.ts";
import { loadStandings, type Standing } from "./load-standings.ts";

type Account = typeof platformAccounts.$inferSelect;

// Well before trust runs out, so that a short outage locks nobody out.
const RECHECK_MS = 3 * 60_000;
const PAUSE_AFTER_FAILURE_MS = 15_000;
const IDLE_SPACES_PER_RECHECK = 5;

export type RolesOf = (account: Account) => Promise<Map<string, Role>>;

/** Gives the roles of a platform's user, asking the bot only about what has grown old. */
export function createRechecker(services: Services, shutdown: AbortSignal): RolesOf {
  const { db, log } = services;
  // A page sends several requests at once, and they share one question.
  const asking = new Map<string, Promise<void>>();
  const pausedUntil = new Map<string, number>();

  async function ask({ platform, platformId, personId }: Account, { space }: Standing) {
    const checkedAt = new Date();
    const member = await askPlatform(services, space, shutdown, (client, id, signal) =>
      client.member(id, platformId, signal),
    );
    if (!member) return forgetMember(db, platform, space.platformId ?? "", platformId);
    const set = { managesSpace: member.managesSpace, roleIds: member.roleIds, checkedAt };
    await db
      .insert(standings)
      .values({ personId, spaceId: space.id, ...set })
      .onConflictDoUpdate({ target: [standings.personId, standings.spaceId], set });
  }

  function recheck(account: Account, standing: Standing) {
    const { id: spaceId, name } = standing.space;
    const key = `${account.id} ${spaceId}`;
    const question =
      asking.get(key) ??
      ask(account, standing)
        .catch((error) => {
          if (!(error instanceof TroupeError)) throw error;
          pausedUntil.set(spaceId, Date.now() + PAUSE_AFTER_FAILURE_MS);
          log.warn(`Rights in ${name} could not be checked: ${error.message}`);
        })
        .finally(() => asking.delete(key));
    asking.set(key, question);
    return question;
  }

  return async (account) => {
    const known = await loadStandings(db, account);
    // Where there is no right to lose, many spaces are asked less often than a few.
    const idleMs = RECHECK_MS * Math.ceil(known.filter(({ role }) => !role).length / IDLE_SPACES_PER_RECHECK);
    const due = known.filter(
      ({ role, ageMs, space }) =>
        ageMs >= (role ? RECHECK_MS : idleMs) && Date.now() >= (pausedUntil.get(space.id) ?? 0),
    );
    await Promise.all(due.map((standing) => recheck(account, standing)));
    const current = due.length > 0 ? await loadStandings(db, account) : known;
    return new Map(
      current.flatMap(({ space, role, trusted }) => (role && trusted ? [[space.id, role]] : [])),
    );
  };
}
