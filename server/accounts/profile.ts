import { eq } from "drizzle-orm";
import { accounts, identities, people, platformAccounts } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { loadStandings } from "../staff/load-standings.ts";
import { hasRole } from "./actor.ts";
import { passwordLock } from "./set-password.ts";

export async function getProfile(caller: Caller) {
  const { db, actor, home } = caller;
  const { name, account, platform } = found(
    await db
      .select({ name: people.name, account: accounts, platform: platformAccounts.platform })
      .from(people)
      .leftJoin(accounts, eq(accounts.personId, people.id))
      .leftJoin(platformAccounts, eq(platformAccounts.personId, people.id))
      .where(eq(people.id, actor.personId)),
    "person",
  );
  // A key for one server is not told of its holder's others.
  const standings = actor.scope ? [] : await loadStandings(db, actor);
  const linked = await db.select().from(identities).where(eq(identities.personId, actor.personId));
  const labelOf = (id: string) => caller.platforms.get(id).platform.label;
  return {
    name,
    username: account?.username ?? null,
    isOwner: actor.isOwner,
    homeSpaceId: home.spaceId,
    passwordLockedBy: passwordLock(caller, account),
    /** The platform that they sign in with. */
    platform: platform && !actor.isOwner ? labelOf(platform) : null,
    /** The platforms from which their rights come. */
    rightsFrom:
      actor.isOwner || actor.scope ? [] : linked.map((identity) => labelOf(identity.platform)).toSorted(),
    /** Their servers that give them no rights: `closed` to members, or else because the bot could not ask. */
    withheld: standings
      .filter(({ space }) => !hasRole(actor, space.id, "member"))
      .map(({ space, identity, role, ageMs }) => ({
        id: space.id,
        name: space.name,
        platform: labelOf(identity.platform),
        closed: !role && ageMs < Infinity,
      })),
  };
}

export async function renameSelf({ db, actor }: Caller, { name }: { name: string }) {
  await db.update(people).set({ name }).where(eq(people.id, actor.personId));
}
