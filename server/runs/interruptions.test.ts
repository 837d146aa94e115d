import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversations, outbox } from "../../db/schema/index.ts";
import { NO_RESPONSE } from "../../e2e/fakes/send-faults.ts";
import { startAsking } from "../../e2e/support/start-asking.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";
import { postParts } from "./post-parts.ts";

test("a speaker's send that lands after its connection has failed is not sent again", async () => {
  const t = await startTavern();
  await t.addPersona("Moss", ["moss"]);
  let land: (() => Promise<unknown>) | undefined;
  let landed = false;
  t.discord.interfere(async ({ method, path }, act) => {
    if (method === "POST" && path.startsWith("/webhooks/") && !land) {
      land = act;
      return NO_RESPONSE;
    }
    const answer = await act();
    // Just too late for the first look at the channel.
    if (method === "GET" && path.endsWith("/messages") && land && !landed) {
      landed = true;
      await land();
    }
    return answer;
  });
  t.model.queue("Said once.");
  t.ada.say(t.general, "moss?");
  await t.ran(1);
  expect([landed, shown(t.general)]).toEqual([true, ["Moss: Said once."]]);
});

test("a worker that was given up for dead posts nothing over its successor", async () => {
  const t = await startTavern();
  await t.addPersona("Moss", ["moss"]);
  t.model.queue("Said once.");
  t.ada.say(t.general, "moss?");
  await t.ran(1);

  const [entry] = await t.db.select().from(outbox);
  const [conversation] = await t.db
    .select()
    .from(conversations)
    .where(eq(conversations.id, entry.conversationId));
  const asItWasRead = {
    ...entry,
    state: "waiting" as const,
    postedIds: [],
    progress: { parts: [], sends: 0 },
  };
  const posting = postParts(t.troupe().services, conversation, asItWasRead, new AbortController().signal);
  await expect(posting).rejects.toThrow("taken this message over");
  expect(shown(t.general)).toEqual(["Moss: Said once."]);
});

test("a run that loses the database starts again, and does not fail", async () => {
  const t = await startTavern();
  // A sequence, because the error undoes every other count.
  await t.db.execute(sql`create sequence calls`);
  await t.db.execute(sql`create function shut_down_once() returns trigger language plpgsql as $$ begin
    if nextval('calls') = 1 then raise admin_shutdown; end if;
    return new;
  end $$`);
  await t.db.execute(
    sql`create trigger shut_down before insert on model_calls for each row execute function shut_down_once()`,
  );
  t.model.queue("Still here.");
  t.ada.mention(t.general, "Hello");
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  expect(shown(t.general)).toEqual(["bot: Still here."]);
  expect(t.logged.join()).toContain("The database is not answering");
});

test("a send that landed late is given the final text, though its repeat went unanswered too", async () => {
  const t = await startTavern();
  await t.set({ liveReplies: true });
  const held = t.model.hold();
  const sends: (() => Promise<unknown>)[] = [];
  t.discord.interfere(async ({ method, path }, act) => {
    if (method !== "POST" || !path.endsWith("/messages") || sends.length === 2) return act();
    sends.push(act);
    if (sends.length === 1) {
      held.send(", and the end.");
      held.finish();
    } else for (const send of sends) await send();
    return NO_RESPONSE;
  });
  held.send("The start");
  t.ada.mention(t.general, "Hello");
  await t.ran(1);
  expect(t.general.posts.map(({ versions }) => versions.map(({ text }) => text))).toEqual([
    ["The start", "The start, and the end."],
  ]);
});

test("a reply that was interrupted is finished before an older one that was approved meanwhile", async () => {
  const t = await startAsking();
  const { once } = await t.ask();
  const held = t.model.hold();
  t.bram.mention(t.general, "Meanwhile");
  await held.requested;
  t.mo.press(t.general, once);
  await expect.poll(() => t.waiting()).toEqual([]);
  t.model.defaultReply = ({ toolResults }) => (toolResults.length > 0 ? "Approved." : "Interrupted.");
  await t.restart();
  await t.ran(2);
  expect(shown(t.general).slice(1)).toEqual(["bot: Interrupted.", "bot: Approved."]);
});

test("after a restart a reply asks for no names that are logged, and does not wait out a silent history", async () => {
  const t = await startTavern();
  t.ada.mention(t.general, "Hello");
  await t.ran(1);
  async function askAfterRestart() {
    await t.restart();
    await t.botOnline();
    t.discord.requests.length = 0;
    t.ada.mention(t.general, "Again");
    return t.ran(1);
  }
  await askAfterRestart();
  const asked = t.discord.requests.filter(({ method }) => method === "GET").map(({ path }) => path);
  expect(asked).toContain(`/channels/${t.general.id}/messages`);
  expect(asked).not.toContain(`/guilds/${t.tavern.id}/channels`);

  t.discord.interfere(({ method, query }, act) =>
    method === "GET" && query.before ? new Promise(() => {}) : act(),
  );
  const [run] = await askAfterRestart();
  // The client library's own, much later limit is worded differently.
  expect(JSON.stringify(await t.api.runs.inspect.query(run))).toMatch(/could not be fetched.*due to timeout/);
});

test("a reply that is interrupted after its approval is edited in place", async () => {
  const t = await startAsking();
  await t.set({ liveReplies: true });
  const { once } = await t.ask();
  const held = t.model.hold();
  held.send("You rolled");
  t.mo.press(t.general, once);
  const begun = await t.general.waitForText("You rolled");
  t.model.queue("You rolled 42.");
  await t.restart();
  await t.ran(1);
  expect([t.general.posts.length, begun.removed, begun.text]).toEqual([2, false, "You rolled 42."]);
});
