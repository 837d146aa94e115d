import { and, eq, gt, isNull, or, sql } from "drizzle-orm";
import { accounts, apiKeys, platformAccounts } from "../../db/schema/index.ts";
import { type Actor, lowestRole } from "../accounts/actor.ts";
import { rolesOfPerson } from "../accounts/identify.ts";
import type { Services } from "../services.ts";
import type { RolesOf } from "../staff/recheck-rights.ts";
import { hashOfSecret, KEY_PREFIX } from "./key-secret.ts";

/** A busy key would otherwise write its row with every request. */
const USE_NOTED_FOR_MS = 60_000;

/** A key has the lower of its own role and the one that its holder would have on signing in now. It is never the owner. */
export async function actorOfStoredKey(
  services: Services,
  secret: string,
  rolesOnPlatform: RolesOf,
): Promise<Actor | null> {
  if (!secret.startsWith(KEY_PREFIX)) return null;
  const { db, home } = services;
  const isLive = or(isNull(apiKeys.expiresAt), gt(apiKeys.expiresAt, sql`now()`));
  const [key] = await db
    .select()
    .from(apiKeys)
    .where(and(eq(apiKeys.secretHash, hashOfSecret(secret)), isLive));
  if (!key) return null;
  const { id, personId, spaceId, role, lastUsedAt } = key;

  const signsInWith = async (table: typeof accounts | typeof platformAccounts) =>
    (await db.$count(table, eq(table.personId, personId))) > 0;
  // The owner may have no account yet, and anybody else without one has been removed.
  const isOwners = personId === home.ownerId;
  if (!isOwners && !(await signsInWith(accounts)) && !(await signsInWith(platformAccounts))) return null;
  const theirRoles = await rolesOfPerson(services, personId, rolesOnPlatform);
  const held = isOwners ? "admin" : theirRoles.get(spaceId);

  if (Date.now() - (lastUsedAt?.getTime() ?? 0) > USE_NOTED_FOR_MS)
    await db.update(apiKeys).set({ lastUsedAt: sql`now()` }).where(eq(apiKeys.id, id));
  const roles = new Map(held ? [[spaceId, lowestRole(role, held)]] : []);
  return { personId, via: "api-key", isOwner: false, roles, scope: { spaceId, role } };
}
