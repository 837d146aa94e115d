import { and, eq, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { identities, people } from "../../db/schema/index.ts";
import { found } from "../errors.ts";

/** Finds or creates the person behind a platform's id. A display name never decides who somebody is. */
export async function personOfIdentity(tx: Tx, platform: string, user: { id: string; name: string }) {
  const [known] = await tx
    .select({ personId: identities.personId })
    .from(identities)
    .where(and(eq(identities.platform, platform), eq(identities.platformId, user.id)));
  if (known) return known.personId;

  const person = found(await tx.insert(people).values({ name: user.name }).returning(), "person");
  // The same newcomer may be speaking in another channel at this moment. Whichever row is first stands.
  const { personId } = found(
    await tx
      .insert(identities)
      .values({ platform, platformId: user.id, personId: person.id })
      .onConflictDoUpdate({
        target: [identities.platform, identities.platformId],
        set: { personId: sql`${identities.personId}` },
      })
      .returning(),
    "person",
  );
  if (personId !== person.id) await tx.delete(people).where(eq(people.id, person.id));
  return personId;
}
