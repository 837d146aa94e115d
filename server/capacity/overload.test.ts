import { expect, test } from "vitest";
import { openChat } from "../../e2e/support/open-chat.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";
import { BUSY_NOTICE } from "./tell-busy.ts";

test("a flood is bounded and refused politely, and a quiet server goes ahead of it", async () => {
  const t = await startTavern();
  const limits = { atOncePerWorker: 1, waitingPerSpace: 3, waitingInAll: 100 };
  await t.api.capacity.set.mutate({ ...limits, version: 0 });
  await expect(t.api.capacity.set.mutate({ ...limits, version: 0 })).rejects.toThrow("Someone else changed");
  await expect(t.api.capacity.set.mutate({ ...limits, atOncePerWorker: 0, version: 1 })).rejects.toThrow(
    "from 1",
  );

  const held = t.model.hold();
  t.ada.mention(t.general, "First");
  await held.requested;
  for (const n of [1, 2, 3]) t.ada.mention(t.tavern.addChannel(`table-${n}`), "Flood");
  await t.admitted(4);
  const late = t.tavern.addChannel("late");
  for (const text of ["Hello?", "Anyone?", "Please?"]) t.bram.mention(late, text);
  expect(await t.silences(3)).toEqual(Array(3).fill(expect.stringContaining("waiting in this server")));
  // While the only slot is taken.
  await late.waitForText(BUSY_NOTICE);

  const busyChat = await openChat(t, { spaceId: t.tavernId });
  const refused = await t.send(busyChat.id, "Hello?");
  expect([refused.status, (await refused.json()).error.message]).toEqual([
    429,
    expect.stringContaining("Too many replies were waiting in this server"),
  ]);
  const { secret } = await t.api.apiKeys.create.mutate({ spaceId: t.tavernId, name: "App" });
  async function complete() {
    const body = JSON.stringify({ model: "Wren", messages: [{ role: "user", content: "Hi" }] });
    const response = await t.visitor(null, secret).request("/v1/chat/completions", { method: "POST", body });
    return [response.status, response.headers.has("retry-after"), (await response.json()).error.code];
  }
  expect(await complete()).toEqual([429, true, "server_busy"]);

  // Near its end, the shared queue refuses the longest line and still takes a quiet server's message.
  await t.api.capacity.set.mutate({ ...limits, waitingPerSpace: 100, waitingInAll: 5, version: 1 });
  expect(await complete()).toEqual([503, true, "overloaded"]);
  const quiet = await t.send((await openChat(t)).id, "A quiet word");
  expect(quiet.status).toBe(200);
  // The API was sent one message twice.
  expect(await t.api.capacity.get.query()).toMatchObject({
    ...{ writing: 1, waiting: 4 },
    ...{ refusedLastHour: 5, mostRefused: ["Tavern"] },
  });

  held.send("Done.");
  held.finish();
  await quiet.text();
  await t.ran(5);
  expect(t.model.requests.findIndex(({ prompt }) => prompt.includes("A quiet word"))).toBe(1);
  expect(shown(late)).toEqual([`bot: ${BUSY_NOTICE}`]);
  t.bram.mention(late, "And now?");
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  expect(t.model.lastRequest().prompt).not.toContain(BUSY_NOTICE);
});
