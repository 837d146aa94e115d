import type { Role } from "../accounts/actor.ts";
import { TroupeError } from "../errors.ts";
import type { Services } from "../services.ts";
import { checkStanding } from "./check-standing.ts";
import { loadStandings, type Standing } from "./load-standings.ts";

// Well before trust runs out, so that a short outage locks nobody out.
const RECHECK_MS = 3 * 60_000;
const PAUSE_AFTER_FAILURE_MS = 15_000;
const IDLE_SPACES_PER_RECHECK = 5;

export type RolesOf = (person: { personId: string }) => Promise<Map<string, Role>>;

/** Gives the roles that a person has from their platforms, asking the bot only about what has grown old. */
export function createRechecker(services: Services, shutdown: AbortSignal): RolesOf {
  const { db, log } = services;
  // A page sends several requests at once, and they share one question.
  const asking = new Map<string, Promise<unknown>>();
  const pausedUntil = new Map<string, number>();

  function recheck({ space, identity }: Standing) {
    const { id: spaceId, name } = space;
    const key = `${identity.personId} ${spaceId}`;
    const question =
      asking.get(key) ??
      checkStanding(services, space, identity, shutdown)
        .catch((error) => {
          if (!(error instanceof TroupeError)) throw error;
          pausedUntil.set(spaceId, Date.now() + PAUSE_AFTER_FAILURE_MS);
          log.warn(`Rights in ${name} could not be checked: ${error.message}`);
        })
        .finally(() => asking.delete(key));
    asking.set(key, question);
    return question;
  }

  return async (person) => {
    const known = await loadStandings(db, person);
    // Where there is no right to lose, many spaces are asked less often than a few.
    const idleMs = RECHECK_MS * Math.ceil(known.filter(({ role }) => !role).length / IDLE_SPACES_PER_RECHECK);
    const due = known.filter(
      ({ role, ageMs, space }) =>
        ageMs >= (role ? RECHECK_MS : idleMs) && Date.now() >= (pausedUntil.get(space.id) ?? 0),
    );
    await Promise.all(due.map(recheck));
    const current = due.length > 0 ? await loadStandings(db, person) : known;
    return new Map(
      current.flatMap(({ space, role, trusted }) => (role && trusted ? [[space.id, role]] : [])),
    );
  };
}
