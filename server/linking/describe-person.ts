import { and, eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { accounts, identities, people, platformAccounts } from "../../db/schema/index.ts";
import { WEB } from "../conversations/conversation.ts";
import { found } from "../errors.ts";
import type { Services } from "../services.ts";

const list = new Intl.ListFormat("en");

export const labelOf = ({ platforms }: Services, on: string) =>
  on === WEB ? "dashboard" : platforms.get(on).platform.label;

/** A person's accounts. `on` is `web` for the one with a password, and `handle` is what nobody else can copy. */
export async function accountsOf(services: Services, db: Queryable, personId: string) {
  const local = await db.select().from(accounts).where(eq(accounts.personId, personId));
  const linked = await db
    .select({
      platform: identities.platform,
      userId: identities.platformId,
      username: platformAccounts.username,
    })
    .from(identities)
    .leftJoin(
      platformAccounts,
      and(
        eq(platformAccounts.platform, identities.platform),
        eq(platformAccounts.platformId, identities.platformId),
      ),
    )
    .where(eq(identities.personId, personId))
    .orderBy(identities.platform);
  return [
    // The owner's username is half of their sign-in.
    ...local.map(({ username }) => ({
      on: WEB as string,
      handle: personId === services.home.ownerId ? "of the owner" : username,
      signsIn: true,
    })),
    ...linked.map(({ platform, userId, username }) => ({
      on: platform,
      handle: userId,
      signsIn: username !== null,
    })),
  ].map((account) => ({ ...account, label: labelOf(services, account.on) }));
}

/** Such as "Ada (Telegram account 4711)". Anybody can take a name, so it never stands alone. */
export async function describePerson(services: Services, db: Queryable, personId: string) {
  const { name } = found(await db.select().from(people).where(eq(people.id, personId)), "person");
  const held = (await accountsOf(services, db, personId)).map(
    ({ label, handle }) => `${label} account ${handle}`,
  );
  return `${name} (${list.format(held)})`;
}
