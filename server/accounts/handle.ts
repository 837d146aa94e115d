import { sql } from "drizzle-orm";
import { accounts, people, platformAccounts } from "../../db/schema/index.ts";

/**
 * For a query over `people`: what tells apart two who chose the same name. It is a platform's username after an
 * "@", or a local account's. The owner's is half of their sign-in, so they are called by their role instead.
 */
export const handleOf = (ownerId: string) => sql<string | null>`case
  when ${people.id} = ${ownerId} then 'the owner'
  else coalesce(
    (select '@' || account.username from ${platformAccounts} account where account.person_id = ${people.id} limit 1),
    (select account.username from ${accounts} account where account.person_id = ${people.id})) end`;
