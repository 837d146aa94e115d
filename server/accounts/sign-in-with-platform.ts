import { and, eq, inArray, notInArray } from "drizzle-orm";
import { identities, platformAccounts, spaces, standings } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Services } from "../services.ts";
import { storable } from "../text.ts";
import type { PlatformVisitor, SignInResult } from "../web-runtime.ts";
import { personOfIdentity } from "./person-of-identity.ts";

/**
 * Signs in someone whom their platform has vouched for. Their list of spaces grants nothing: it tells where the
 * bot should ask about them. Spaces that we do not know are not kept, and neither is a complete stranger.
 */
export function signInWithPlatform({ db }: Services, { platform, user, spaceIds }: PlatformVisitor) {
  return db.transaction(async (tx): Promise<SignInResult> => {
    const shared = await tx
      .select({ id: spaces.id })
      .from(spaces)
      .where(and(eq(spaces.platform, platform), inArray(spaces.platformId, spaceIds)));
    const known = await tx.$count(
      identities,
      and(eq(identities.platform, platform), eq(identities.platformId, user.id)),
    );
    if (shared.length === 0 && known === 0) return { ok: false, reason: "stranger" };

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
    await tx
      .delete(standings)
      .where(and(eq(standings.personId, personId), notInArray(standings.spaceId, ids)));
    if (ids.length > 0) {
      await tx
        .insert(standings)
        .values(ids.map((spaceId) => ({ personId, spaceId })))
        .onConflictDoUpdate({ target: [standings.personId, standings.spaceId], set: { checkedAt: null } });
    }
    return { ok: true, claims: { accountId: account.id, version: account.sessionVersion } };
  });
}
