import { createHash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { identities, people } from "../../db/schema/index.ts";

/** What an erased person is called, until they speak or sign in again. */
export const NAMELESS = "Erased member";

/**
 * The id that a platform's user gets as a person. It is known before they first speak, so a prompt that
 * mentions them can already name them among its sources.
 */
export function newPersonId(platform: string, userId: string) {
  const hex = createHash("sha256").update(`${platform}:${userId}`).digest("hex");
  // Version 8 is the UUID for ids of one's own making.
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/** Finds or creates the person behind a platform's id. A display name never decides who somebody is. */
export async function personOfIdentity(tx: Tx, platform: string, user: { id: string; name: string }) {
  const [known] = await tx
    .select({ personId: identities.personId, name: people.name })
    .from(identities)
    .innerJoin(people, eq(people.id, identities.personId))
    .where(and(eq(identities.platform, platform), eq(identities.platformId, user.id)));
  if (known?.name === NAMELESS)
    await tx.update(people).set({ name: user.name }).where(eq(people.id, known.personId));
  if (known) return known.personId;

  // The same newcomer may be speaking in another channel at this moment.
  const personId = newPersonId(platform, user.id);
  await tx.insert(people).values({ id: personId, name: user.name }).onConflictDoNothing();
  await tx.insert(identities).values({ platform, platformId: user.id, personId }).onConflictDoNothing();
  return personId;
}
