import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { messages, promptPieces } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

test("someone who is mentioned before they ever speak is one person throughout", async () => {
  const t = await startInProcess({ bot: true });
  const [ada, lurker] = ["Ada", "Lurker"].map((name) => t.discord.addPerson(name));
  t.tavern.join(lurker);
  ada.mention(t.general, `Say hello to <@${lurker.id}> in <#${t.general.id}>, not to <@1>`);
  await t.settled(1);
  lurker.mention(t.general, "Here I am");
  await t.settled(2);

  expect(t.logged).toEqual([]);
  expect(t.model.requests).toHaveLength(2);
  expect(t.model.lastRequest().prompt).toMatch(/hello to @Lurker in #general.*Lurker: @Wren Here I am/s);
  const [{ personId }] = await t.db.select().from(messages).where(sql`content like '%Here I am'`);
  const [first] = await t.db
    .select()
    .from(promptPieces)
    .where(sql`body::text like '%Say hello%'`)
    .orderBy(promptPieces.id);
  expect(first.sourcePersonIds).toContain(personId);
});

test("a tape that cannot be written costs neither the reply nor a second call", async () => {
  const t = await startInProcess({ bot: true });
  await t.db.execute(sql`alter table tape_entries add check (type <> 'request')`);
  t.discord.addPerson("Ada").mention(t.general, "Hello");
  await t.settled(1);
  expect(t.general.posts).toMatchObject([{ text: "Hello from the fake model." }]);
  expect(t.model.requests).toHaveLength(1);
  expect(t.logged).toEqual([expect.stringContaining("Writing a tape failed")]);
});
