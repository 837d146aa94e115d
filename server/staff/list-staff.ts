import { and, eq, inArray, ne, sql } from "drizzle-orm";
import { accounts, memberships, people, standings } from "../../db/schema/index.ts";
import { type Role, requireRole } from "../accounts/actor.ts";
import { handleOf } from "../accounts/handle.ts";
import { hasOwnSignIn, loadSignInApp } from "../accounts/sign-in-app.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { findSpace } from "../spaces/find-space.ts";
import { IS_GRANT } from "./grants.ts";
import { platformRole } from "./platform-role.ts";

const RANK = ["owner", "admin", "moderator", "member"];

/** Who holds a role in a space, and why. A platform's users appear once they have signed in or linked an account. */
export async function listStaff(caller: Caller, { spaceId }: { spaceId: string }) {
  const { db, actor, home } = caller;
  requireRole(actor, spaceId, "admin");
  const { platform } = await findSpace(db, spaceId);
  const { moderatorRoles } = (await loadCascade(db, { spaceId })).values;
  const here = (table: typeof standings | typeof memberships) =>
    and(eq(table.spaceId, spaceId), eq(table.personId, people.id));
  const candidates = db
    .select({ id: standings.personId })
    .from(standings)
    .where(eq(standings.spaceId, spaceId))
    .union(db.select({ id: accounts.personId }).from(accounts))
    .union(
      db
        .select({ id: memberships.personId })
        .from(memberships)
        .where(and(eq(memberships.spaceId, spaceId), ne(memberships.role, "member"))),
    );
  const rows = await db
    .select({
      id: people.id,
      name: people.name,
      handle: handleOf(home.ownerId),
      granted: sql<Role | null>`case when ${IS_GRANT} or ${memberships.role} <> 'member' then ${memberships.role} end`,
      standing: standings,
    })
    .from(people)
    .leftJoin(memberships, here(memberships))
    .leftJoin(standings, here(standings))
    .where(inArray(people.id, candidates))
    .orderBy(sql`lower(${people.name})`);

  function explain({ id, granted, standing }: (typeof rows)[number]) {
    if (id === home.ownerId) return { role: "owner" as const, why: "Runs this installation" };
    const role = standing ? platformRole(standing, moderatorRoles, granted) : granted;
    if (!role || (role === "member" && !granted)) return null;
    if (role === granted) return { role, why: "Given by the owner" };
    if (role === "admin") return { role, why: "May manage the server" };
    const held = moderatorRoles.filter(({ id }) => standing?.roleIds.includes(id));
    return { role, why: `Has the role ${held.map(({ name }) => name).join(", ")}` };
  }

  const staff = rows.flatMap((row) => {
    const { id, name, handle, standing } = row;
    const reason = explain(row);
    return reason ? [{ id, name, handle, checkedAt: standing?.checkedAt ?? null, ...reason }] : [];
  });
  return {
    staff: staff.toSorted((a, b) => RANK.indexOf(a.role) - RANK.indexOf(b.role)),
    /** Null for a space with no platform behind it. */
    platform: platform
      ? { label: caller.platforms.get(platform).platform.label, hasOwnSignIn: hasOwnSignIn(platform) }
      : null,
    signInIsSetUp: (await loadSignInApp(caller)) !== null,
  };
}
