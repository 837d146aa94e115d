import { and, eq } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { identities, people } from "../../db/schema/index.ts";
import { type Id, type Slots, statement } from "../../db/statement.ts";
import { derivedUuid } from "../derived-uuid.ts";
import { found } from "../errors.ts";

/** What an erased person is called, until they speak or sign in again. */
export const NAMELESS = "Erased member";

/**
 * The id that a platform's user gets as a person. It is known before they first speak, so a prompt that
 * mentions them can already name them among its sources.
 */
export const newPersonId = (platform: string, userId: string) => derivedUuid(`${platform}:${userId}`);

const selectPerson = statement((db, { platform, userId }: Slots<{ platform: string; userId: string }>) =>
  db
    .select({ personId: identities.personId, name: people.name, erasedAt: people.erasedAt })
    .from(identities)
    .innerJoin(people, eq(people.id, identities.personId))
    .where(isIdentity(platform, userId)),
);

/** Finds or creates the person behind a platform's id. A display name never decides who somebody is. */
export async function personOfIdentity(
  tx: Tx,
  platform: string,
  user: { id: string; name: string },
  saidAt?: Date,
) {
  const find = () => selectPerson(tx, { platform, userId: user.id });
  const [known] = await find();
  // A message from before an erasure can arrive after it.
  const isPast = saidAt && known?.erasedAt && saidAt <= known.erasedAt;
  if (known?.name === NAMELESS && !isPast)
    await tx.update(people).set({ name: user.name }).where(eq(people.id, known.personId));
  if (known) return known.personId;

  const create = (id?: string) =>
    tx
      .insert(people)
      .values({ id, name: user.name })
      .onConflictDoNothing()
      .returning({ personId: people.id });
  const [created] = await create(newPersonId(platform, user.id));
  // The same newcomer may be speaking in another channel at this moment.
  const [raced] = created ? [] : await find();
  if (raced) return raced.personId;
  // Otherwise a taken id belongs to somebody from whom this identity was once unlinked.
  const { personId } = created ?? found(await create(), "person");
  await tx.insert(identities).values({ platform, platformId: user.id, personId });
  return personId;
}

export const isIdentity = (platform: Id, userId: Id) =>
  and(eq(identities.platform, platform), eq(identities.platformId, userId));

/** A person's id on a platform, if they have one there. A space's platform need not be the one that they write on. */
export async function userIdOn(db: Queryable, personId: string, platform: string | null | undefined) {
  if (!platform) return undefined;
  const [identity] = await db
    .select()
    .from(identities)
    .where(and(eq(identities.personId, personId), eq(identities.platform, platform)));
  return identity?.platformId;
}
