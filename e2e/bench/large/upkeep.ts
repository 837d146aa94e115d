import { type SQL, sql } from "drizzle-orm";
import { logDeletions } from "../../../server/conversations/log-deletions.ts";
import { purgeDeletedChats } from "../../../server/conversations/web-chats.ts";
import { found } from "../../../server/errors.ts";
import { CHORES } from "../../../server/installation/housekeeping.ts";
import { mergePeople } from "../../../server/linking/merge-people.ts";
import { eraseLeftSpaces } from "../../../server/privacy/erase-left-spaces.ts";
import { erasePerson } from "../../../server/privacy/erase-person.ts";
import type { Services } from "../../../server/services.ts";

/** Picks what to work on, and returns the work that is timed. */
type Task = () => Promise<() => Promise<unknown>>;

/** What Troupe does besides replying, on a seeded database. */
export function upkeepTasks(services: Services): Record<string, Task> {
  const { db } = services;
  const pick = async (query: SQL) => found(await db.execute<{ id: string }>(query), "row").id;

  /** The untouched one whose number of messages is nearest to that. */
  const personWith = (messages: number, skip = 0) =>
    pick(sql`select person_id as id from messages where deleted_at is null and person_id <> ${services.home.ownerId}
      group by 1 order by abs(count(*) - ${messages}::int), 1 offset ${skip} limit 1`);

  const deleteMessage = (back: number) => async () => {
    const channelId = await pick(sql`select min(platform_id) as id from conversations`);
    const id = await pick(sql`select posted.platform_id as id from platform_messages posted
      join conversations on conversations.id = conversation_id
      where conversations.platform_id = ${channelId} order by 1 desc offset ${back} limit 1`);
    return () => logDeletions(services, "discord", channelId, [id]);
  };
  const erase = (messages: number) => async () => {
    const id = await personWith(messages);
    return () => erasePerson(services, id);
  };
  const removeServer = (messages: number) => async () => {
    await db.execute(sql`update spaces set left_at = now(), erase_at = now() where id = (
      select space_id from conversations join messages on messages.id = active_leaf_id
      group by 1 order by abs(sum(position) - ${messages}::int), 1 limit 1)`);
    return () => eraseLeftSpaces(services);
  };

  return {
    ...Object.fromEntries(
      CHORES.map((chore) => [
        `hourly: ${chore.name}`,
        async () => {
          // The first time, it catches up with the age of the kept database.
          await chore(services);
          return () => chore(services);
        },
      ]),
    ),
    "delete a recent message": deleteMessage(20),
    "delete an older message": deleteMessage(200),
    async "purge a web chat"() {
      await db.execute(sql`update conversations set deleted_at = now() - interval '1 year'
        where id = (select id from conversations where platform = 'web' order by id limit 1)`);
      return () => purgeDeletedChats(services);
    },
    async "link two people"() {
      const ids: [string, string] = [await personWith(25), await personWith(25, 1)];
      return () => db.transaction((tx) => mergePeople(services, tx, ids));
    },
    "erase a person of 25 messages": erase(25),
    "erase a person of 500": erase(500),
    "erase a server of 300 messages": removeServer(300),
    "erase a server of 5,000": removeServer(5000),
  };
}
