import { eq } from "drizzle-orm";
import { accounts, invites } from "../../db/schema/index.ts";
import { hasOwnSignIn } from "../accounts/sign-in-app.ts";
import { TroupeError } from "../errors.ts";
import { countAttempt } from "../linking/count-attempt.ts";
import { lockLinking, type Side } from "../linking/link-requests.ts";
import { LINK_MINUTES } from "../linking/link-words.ts";
import type { Services } from "../services.ts";
import { searchSpaces } from "./check-standing.ts";
import { storeInvite } from "./invites.ts";
import { loadStandings } from "./load-standings.ts";

/** For a platform that cannot sign people in: the token of an invite whose account is this person's own. */
export async function inviteSelf(services: Services, { personId, on }: Side, signal: AbortSignal) {
  const { db } = services;
  const { label } = services.platforms.get(on).platform;
  // Or the owner's choice to keep that sign-in off would mean nothing.
  if (hasOwnSignIn(on)) {
    throw new TroupeError(
      "invalid",
      `You need no password: choose “Sign in with ${label}” on the dashboard. If that is missing, ask the owner.`,
    );
  }
  await countAttempt(db, personId, "ask");
  await searchSpaces(services, personId, signal);

  return db.transaction(async (tx) => {
    await lockLinking(tx);
    if ((await tx.$count(accounts, eq(accounts.personId, personId))) > 0) {
      throw new TroupeError(
        "conflict",
        "You already have a dashboard account. If you have lost its password, ask the owner to reset it.",
      );
    }
    const open = (await loadStandings(tx, { personId })).filter(
      ({ identity, role, trusted }) => identity.platform === on && role && trusted,
    );
    if (open.length === 0) {
      throw new TroupeError(
        "forbidden",
        "An account is for the admins of a group that the owner has accepted, and for its members if its web chat is open to them. If that is you, give this command in the group.",
      );
    }
    await tx.delete(invites).where(eq(invites.personId, personId));
    const expiresAt = new Date(Date.now() + LINK_MINUTES * 60_000);
    return (await storeInvite(tx, { personId, name: label, grants: [], expiresAt })).token;
  });
}
