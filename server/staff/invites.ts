import { createHash, randomBytes } from "node:crypto";
import { and, desc, eq, gt, inArray, isNull, lte } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { accounts, invites, memberships, people, spaces } from "../../db/schema/index.ts";
import type { ClaimInput } from "../accounts/account-schemas.ts";
import { type Actor, ROLE_NAMES, requireOwner } from "../accounts/actor.ts";
import { hashPassword } from "../accounts/passwords.ts";
import { record } from "../audit/record.ts";
import { found, TroupeError } from "../errors.ts";
import { describePerson } from "../linking/describe-person.ts";
import { settleDirectSpace } from "../linking/settle-direct-space.ts";
import type { Caller, Services } from "../services.ts";
import { findSpace } from "../spaces/find-space.ts";
import { markAllSeenOnly } from "./grants.ts";
import type { InviteInput } from "./staff-schemas.ts";

type Grants = InviteInput["grants"];

const DAY_MS = 86_400_000;

// A token is 256 random bits, so a fast hash is enough.
const hashOf = (token: string) => createHash("sha256").update(token).digest("base64url");

const openTo = (token: string) =>
  and(eq(invites.tokenHash, hashOf(token)), gt(invites.expiresAt, new Date()));

export async function storeInvite(tx: Tx, invite: Omit<typeof invites.$inferInsert, "tokenHash">) {
  const token = randomBytes(32).toString("base64url");
  await tx.delete(invites).where(lte(invites.expiresAt, new Date()));
  const { id } = found(
    await tx
      .insert(invites)
      .values({ ...invite, tokenHash: hashOf(token) })
      .returning(),
    "invite",
  );
  return { id, token };
}

/** The token is returned this once. */
export async function createInvite({ db, actor }: Caller, { name, grants, days }: InviteInput) {
  requireOwner(actor);
  const expiresAt = new Date(Date.now() + days * DAY_MS);
  return db.transaction(async (tx) => {
    for (const { spaceId } of grants) await findSpace(tx, spaceId);
    const { id, token } = await storeInvite(tx, { name, grants, expiresAt });
    await recordEach(tx, actor, grants, `invited ${name}`);
    return { id, token, expiresAt };
  });
}

export async function listInvites({ db, actor }: Caller) {
  requireOwner(actor);
  return db
    .select({ id: invites.id, name: invites.name, grants: invites.grants, expiresAt: invites.expiresAt })
    .from(invites)
    .where(and(gt(invites.expiresAt, new Date()), isNull(invites.personId)))
    .orderBy(desc(invites.createdAt));
}

export async function revokeInvite({ db, actor }: Caller, { id }: { id: string }) {
  requireOwner(actor);
  await db.transaction(async (tx) => {
    const { name, grants } = found(await tx.delete(invites).where(eq(invites.id, id)).returning(), "invite");
    await recordEach(tx, actor, await withNames(tx, grants), `revoked the invite of ${name}`);
  });
}

/** What the holder of a link is offered. Null if it is wrong, used, revoked or expired. */
export async function readInvite(services: Services, { token }: { token: string }) {
  const { db } = services;
  const [invite] = await db.select().from(invites).where(openTo(token));
  if (!invite) return null;
  return {
    grants: await withNames(db, invite.grants),
    /** Whom the new account is linked with from the start. */
    linkedWith: invite.personId ? await describePerson(services, db, invite.personId) : null,
  };
}

export async function acceptInvite(services: Services, { token, name, username, password }: ClaimInput) {
  const closed = new TroupeError(
    "invalid",
    "This invite has been used, was revoked or has expired. Ask the owner for a new one.",
  );
  // Hashing is costly, so a stranger must not be able to ask for it.
  if (!(await readInvite(services, { token }))) throw closed;
  const passwordHash = await hashPassword(password);
  await services.db.transaction(async (tx) => {
    const [invite] = await tx.delete(invites).where(openTo(token)).returning();
    if (!invite) throw closed;
    const personId =
      invite.personId ?? found(await tx.insert(people).values({ name }).returning(), "person").id;
    if (invite.personId) {
      await markAllSeenOnly(tx, personId);
      await tx.update(people).set({ name }).where(eq(people.id, personId));
    }
    const created = await tx
      .insert(accounts)
      .values({ personId, username, passwordHash })
      .onConflictDoNothing()
      .returning({ id: accounts.id });
    if (created.length === 0) {
      throw new TroupeError("conflict", `The username ${username} is taken. Choose another.`);
    }
    const grants = await withNames(tx, invite.grants);
    for (const { spaceId, role } of grants) await tx.insert(memberships).values({ spaceId, personId, role });
    await recordEach(tx, { personId, via: "session" }, grants, `accepted the invite of ${invite.name}`);
    if (!invite.personId) return;
    await settleDirectSpace(services, tx, personId);
    await record(
      tx,
      { personId, via: "session" },
      { action: "staff", summary: `made the account ${username} through the bot` },
    );
  });
}

/** Leaves out spaces that have gone since. */
async function withNames(db: Queryable, grants: Grants) {
  const ids = grants.map(({ spaceId }) => spaceId);
  const present = await db.select().from(spaces).where(inArray(spaces.id, ids));
  return grants.flatMap((grant) =>
    present.filter(({ id }) => id === grant.spaceId).map(({ name }) => ({ ...grant, spaceName: name })),
  );
}

/** An entry for each space, so that its admins see who comes in. */
async function recordEach(
  tx: Queryable,
  actor: Pick<Actor, "personId" | "via">,
  grants: Grants,
  did: string,
) {
  for (const { spaceId, role } of grants) {
    await record(tx, actor, { action: "staff", spaceId, summary: `${did} as ${ROLE_NAMES[role]}` });
  }
}
