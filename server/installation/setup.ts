import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { accounts, installation, people } from "../../db/schema/index.ts";
import type { ClaimInput } from "../accounts/account-schemas.ts";
import { hashPassword, sameSecret, verifyPassword } from "../accounts/passwords.ts";
import { replacePassword } from "../accounts/set-password.ts";
import { TroupeError } from "../errors.ts";
import type { Services } from "../services.ts";
import { lockInstallation } from "./open-installation.ts";

/** The token of the one-time set-up link, until someone has claimed the installation. */
export async function setupToken({ db, vault }: Services): Promise<string | null> {
  const [row] = await db.select({ token: installation.setupToken }).from(installation);
  return row?.token ? vault.decrypt(row.token) : null;
}

export async function setupStatus(services: Services, input: { token?: string }) {
  const token = await setupToken(services);
  return { hasOwner: token === null, linkValid: token !== null && sameSecret(token, input.token ?? "") };
}

export async function claimInstallation(services: Services, input: ClaimInput) {
  const claimed = new TroupeError("conflict", "This installation already has an owner. Sign in instead.");
  const status = await setupStatus(services, input);
  if (status.hasOwner) throw claimed;
  if (!status.linkValid) {
    throw new TroupeError(
      "forbidden",
      "This set-up link is not valid. Open the one that the terminal shows.",
    );
  }
  const passwordHash = await hashPassword(input.password);
  await services.db.transaction(async (tx) => {
    if (!(await createOwner(tx, services, { username: input.username, passwordHash }))) throw claimed;
    await tx.update(people).set({ name: input.name }).where(eq(people.id, services.home.ownerId));
  });
}

/** Creates the owner from `TROUPE_OWNER_PASSWORD`, and replaces the password whenever that variable changes. */
export async function applyOwnerPassword(services: Services) {
  const { db, config, home } = services;
  if (!config.ownerPassword) return;
  const [owner] = await db.select().from(accounts).where(eq(accounts.personId, home.ownerId));
  if (owner?.variableHash && (await verifyPassword(config.ownerPassword, owner.variableHash))) return;

  const hash = await hashPassword(config.ownerPassword);
  const hashes = { passwordHash: hash, variableHash: hash };
  await db.transaction(async (tx) => {
    if (!owner) return void (await createOwner(tx, services, { username: "owner", ...hashes }));
    // Of the processes that start together with a new password, one sets it, or each would end the sessions again.
    const [current] = await tx.select().from(accounts).where(eq(accounts.id, owner.id)).for("no key update");
    if (current?.variableHash === owner.variableHash) await replacePassword(tx, owner, hashes);
  });
}

export function warnOfWeakSecrets({ config, log }: Services) {
  const secrets = [
    ["TROUPE_OWNER_PASSWORD", config.ownerPassword, 8],
    ["TROUPE_API_KEY", config.apiKey, 16],
  ] as const;
  for (const [name, value, least] of secrets) {
    if (value && value.length < least)
      log.warn(`${name} is short enough to guess. Use at least ${least} characters.`);
  }
}

/** False if someone else was first. */
async function createOwner(
  tx: Tx,
  { home }: Services,
  account: Omit<typeof accounts.$inferInsert, "personId">,
) {
  await lockInstallation(tx);
  const created = await tx
    .insert(accounts)
    .values({ ...account, personId: home.ownerId })
    .onConflictDoNothing()
    .returning({ id: accounts.id });
  await tx.update(installation).set({ setupToken: null });
  return created.length > 0;
}
