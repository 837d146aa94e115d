import { expect, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";

async function startBot() {
  const t = await startInProcess({ bot: true });
  return { t, ada: t.discord.addPerson("Ada"), general: t.general, nextSend: t.discord.nextSend };
}

const LONG = Array.from({ length: 3 }, (_, n) => `Part ${n}. ${"word ".repeat(300).trim()}`).join("\n\n");
const texts = (channel) => channel.posts.map(({ text }) => text);

test("a long reply goes out in parts and comes back as one message", async () => {
  const { t, ada, general } = await startBot();
  t.model.queue(LONG);
  ada.mention(general, "Go on at length");
  const posts = await general.waitForPosts(3);
  await t.settled(1);
  expect(texts(general).join("\n\n")).toBe(LONG);

  ada.reply(posts[2], "And?");
  await t.settled(2);
  expect(t.model.lastRequest().messages.slice(-2)).toMatchObject([
    { role: "assistant", text: LONG },
    { role: "user", text: expect.stringContaining("replying to Wren") },
  ]);
});

test("it can ping a participant, and nobody else", async () => {
  const { t, ada, general } = await startBot();
  const [role, absent] = [t.tavern.addRole("Crew"), t.discord.addPerson("Absent")];
  t.tavern.join(absent);
  t.model.queue(`@Ada @everyone @here <@&${role.id}> <@${absent.id}>`);
  ada.mention(general, "Call them all");
  const [post] = await general.waitForPosts(1);
  expect(post.text).toContain(`<@${ada.id}>`);
  expect(post.pinged).toEqual({ everyone: false, roleIds: [], userIds: [ada.id] });
});

test("a failed send, a lost answer and a rate limit each leave every part posted once", async () => {
  const { t, ada, general, nextSend } = await startBot();
  t.model.queue(LONG);
  nextSend.fails();
  nextSend.passes();
  nextSend.losesResponse();
  nextSend.isRateLimited(4);
  ada.mention(general, "Go on at length");
  await general.waitForPosts(3);
  await t.settled(1);
  expect(texts(general).join("\n\n")).toBe(LONG);
  expect(t.model.requests).toHaveLength(1);
});

test("a send that was in flight at shutdown is found in the channel and not repeated", async () => {
  const { t, ada, general, nextSend } = await startBot();
  const send = nextSend.isHeld({ posted: true });
  ada.mention(general, "Hello");
  await send.reached;
  await t.restart(send.release);
  await t.settled(1);

  expect(
    t.discord.requests.filter(({ method, path }) => method === "POST" && /messages$/.test(path)),
  ).toHaveLength(1);
  const [run] = (await t.api.runs.list.query({})).items;
  expect((await t.api.runs.inspect.query(run)).delivery.state).toBe("delivered");
});

test("a refused reply is explained, and stays out of the history", async () => {
  const { t, ada } = await startBot();
  const muted = t.tavern.addChannel("muted", { botLacks: ["send"] });
  t.model.queue("Unheard words");
  ada.mention(muted, "Hello");
  expect(await t.silences(1)).toEqual([expect.stringMatching(/permission|Send Messages/)]);

  muted.update({ botLacks: [] });
  ada.mention(muted, "Hello again");
  await muted.waitForPosts(1);
  expect(t.model.lastRequest().prompt).not.toContain("Unheard");
});

test("an outage gets one notice with no detail, which never joins the history; an empty reply gets none", async () => {
  const { t, ada, general } = await startBot();
  t.model.queue("", ...Array(3).fill({ status: 400, message: "disk on fire" }), "Back again.");
  ada.mention(general, "Anyone?");
  await t.settled(1);
  expect(general.posts).toEqual([]);
  for (const name of ["Bo", "Cy", "Di"]) t.discord.addPerson(name).mention(general, "Anyone?");
  await t.settled(4);
  expect(texts(general)).toEqual([expect.stringContaining("can't answer right now")]);
  expect((await t.silences(4)).at(-1)).toContain("disk on fire");

  await t.restart();
  await t.discord.waitForConnection(2);
  ada.mention(general, "Now?");
  await t.settled(5);
  expect(texts(general).at(-1)).toBe("Back again.");
  expect(t.model.lastRequest().prompt).not.toContain("can't answer");
});
