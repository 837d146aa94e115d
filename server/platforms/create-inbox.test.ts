import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";

test("a mention waits out a database outage, and the bot keeps its session", async () => {
  const t = await startInProcess({ bot: true });
  // The first four writes fail as they do while a server shuts down. A sequence is not rolled back.
  await t.db.execute(sql`
    create sequence tries;
    create function shutting_down() returns trigger language plpgsql as $$ begin
      if nextval('tries') <= 4 then raise exception 'shutting down' using errcode = '57P01'; end if;
      return new;
    end $$;
    create trigger outage before insert on messages for each row execute function shutting_down()`);
  t.discord.addPerson("Ada").mention(t.general, "Anyone there?");
  await expect.poll(() => t.logged).toHaveLength(1);
  // Coming back from an outage nudges every subscriber.
  await t.troupe().services.events.publish(t.db, "bot:discord");

  await t.general.waitForPosts(1);
  expect(t.discord.gateway.identifies).toHaveLength(1);
  expect(t.logged).toEqual([expect.stringContaining("The database is not answering")]);
});
