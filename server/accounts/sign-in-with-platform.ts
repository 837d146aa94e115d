import { and, eq, inArray, notInArray } from "drizzle-orm";
import { identities, platformAccounts, spaces, standings } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Services } from "../services.ts";
import { storable } from "../text.ts";
import type { PlatformVisitor, SignInResult } from "../web-runtime.ts";
import { isIdentity, personOfIdentity } from "./person-of-identity.ts";

/**
 * Signs in someone whom their platform has vouched for. Their list of spaces grants nothing: it tells where the
 * bot should ask about them. Spaces that we do not know are not kept, and neither is a complete stranger.
 */
export function signInWithPlatform({ db, home }: Services, { platform, user, spaceIds }: PlatformVisitor) {
  return db.transaction(async (tx): Promise<SignInResult> => {
    const shared = await tx
      .select({ id: spaces.id })
      .from(spaces)
      .where(and(eq(spaces.platform, platform), inArray(spaces.platformId, spaceIds)));
    const [known] = await tx.select().from(identities).where(isIdentity(platform, user.id));
    if (shared.length === 0 && !known) return { ok: false, reason: "stranger" };
    // A web chat does not know how its person signed in, so this one would have the owner's tools.
    if (known?.personId === home.ownerId) return { ok: false, reason: "owner" };

    const personId = await personOfIdentity(tx, platform, { id: user.id, name: storable(user.name) });
    const username = storable(user.username);
    const account = found(
      await tx
        .insert(platformAccounts)
        .values({ platform, platformId: user.id, username, personId })
        .onConflictDoUpdate({
          target: [platformAccounts.platform, platformAccounts.platformId],
          set: { username },
        })
        .returning(),
      "account",
    );

    const ids = shared.map(({ id }) => id);
    const unlisted = tx
      .select({ id: spaces.id })
      .from(spaces)
      .where(and(eq(spaces.platform, platform), notInArray(spaces.id, ids)));
    await tx
      .delete(standings)
      .where(and(eq(standings.personId, personId), inArray(standings.spaceId, unlisted)));
    if (ids.length > 0) {
      await tx
        .insert(standings)
        .values(ids.map((spaceId) => ({ personId, spaceId })))
        .onConflictDoUpdate({ target: [standings.personId, standings.spaceId], set: { checkedAt: null } });
    }
    return { ok: true, claims: { accountId: account.id, version: account.sessionVersion } };
  });
}
