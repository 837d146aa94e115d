import { and, eq, gt, lt, or, sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { accounts, signInAttempts } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { storable } from "../text.ts";
import type { SignInResult } from "../web-runtime.ts";
import { MAX_PASSWORD_LENGTH } from "./account-schemas.ts";
import { verifyPassword } from "./passwords.ts";

const WINDOW_START = sql`now() - interval '15 minutes'`;

// One address is stopped long before a username is, so a stranger at one address cannot lock the owner out.
const MAX_FAILURES = { pair: 5, address: 30, username: 100 };

interface Source {
  username: string;
  address: string;
}

export async function signIn(
  { db }: Services,
  attempt: Source & { password: string },
): Promise<SignInResult> {
  const username = storable(attempt.username.trim().toLowerCase().slice(0, 100));
  const source = { username, address: attempt.address };
  if (!(await reserveAttempt(db, source))) return { ok: false, reason: "throttled" };

  const [account] = await db.select().from(accounts).where(eq(accounts.username, username));
  const right = await verifyPassword(attempt.password.slice(0, MAX_PASSWORD_LENGTH), account?.passwordHash);
  if (!account || !right) return { ok: false, reason: "wrong" };

  await db
    .delete(signInAttempts)
    .where(and(eq(signInAttempts.username, username), eq(signInAttempts.address, source.address)));
  return {
    ok: true,
    claims: { accountId: account.id, version: account.sessionVersion, signedInAt: Date.now() },
  };
}

/** An attempt counts as a failure until it succeeds, so guesses sent side by side are limited too. */
function reserveAttempt(db: Db, source: Source) {
  const sameName = eq(signInAttempts.username, source.username);
  const sameAddress = eq(signInAttempts.address, source.address);
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('troupe.sign-in'))`);
    const recent = await tx
      .select()
      .from(signInAttempts)
      .where(and(gt(signInAttempts.createdAt, WINDOW_START), or(sameName, sameAddress)));
    const byName = recent.filter((row) => row.username === source.username);
    const allowed =
      byName.length < MAX_FAILURES.username &&
      byName.filter((row) => row.address === source.address).length < MAX_FAILURES.pair &&
      recent.filter((row) => row.address === source.address).length < MAX_FAILURES.address;
    if (allowed) await tx.insert(signInAttempts).values(source);
    return allowed;
  });
}

export async function forgetOldAttempts({ db }: Services) {
  await db.delete(signInAttempts).where(lt(signInAttempts.createdAt, WINDOW_START));
}
