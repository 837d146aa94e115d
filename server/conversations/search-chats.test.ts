import { expect, test } from "vitest";
import { messages } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { chatOf, openChat } from "../../e2e/support/open-chat.ts";

test("search finds one's own words in any script and on any branch, and an export imports again", async () => {
  const t = await startInProcess();
  const { api } = t;
  const persona = { name: "Ben", greeting: "{{setvar::sky::grey}}Evening.", prompt: "Sky: {{getvar::sky}}." };
  const { id: ben } = await api.personas.create.mutate({ spaceId: t.homeId, persona });
  const chat = await openChat(t, { companionIds: [ben] });
  await chat.say("Wren: the CAFÉ costs 100% [a.b] \\d\n# <b>x</b>", "明日は東京タワーへ行こう。Привет");
  const tokyo = await chat.at("明日は東京タワーへ行こう。Привет");
  t.model.queue("Another ```way\n```js\nopen(");
  await api.chat.regenerate.mutate(tokyo);
  await chat.idle();
  await api.chat.rename.mutate({ id: chat.id, title: "Trip *plans*" });

  const marked = async (query: string, as = api) =>
    (await as.chat.search.query({ query })).messages.map(({ snippet }) =>
      snippet.flatMap(({ text, matches }) => (matches ? text : [])).join("+"),
    );
  expect(await marked("東京 привет")).toEqual(["東京+Привет"]);
  expect(await marked("ﾀﾜｰ")).toEqual(["タワー"]);
  expect(await marked('"cafe costs" 100% [a.b] \\d')).toEqual(["CAFÉ costs+100%+[a.b]+\\d"]);
  for (const query of ["c_fe", "a.*b", '"costs cafe"', "東京 cafe", "(?", "^-]", "😀", " "])
    expect(await marked(query)).toEqual([]);
  expect((await api.chat.search.query({ query: "trip wren" })).chats).toMatchObject([{ id: chat.id }]);
  expect(await marked("東京", (await t.signedInAs({ [t.homeId]: "admin" })).api)).toEqual([]);

  const exported = async (format: string) =>
    (await t.request(`/api/chats/${chat.id}/export?format=${format}`)).text();
  const markdown = await exported("md");
  expect(markdown).toMatch(/^# Trip \\\*plans\\\*\n/);
  expect(markdown).toContain("> \\# \\<b\\>x\\</b\\>");
  expect(markdown).toMatch(/open\(\n```\n$/);
  expect(await exported("pdf")).toContain("md or jsonl");
  await t.request(`/api/spaces/${t.homeId}/imports?name=trip.jsonl`, {
    method: "POST",
    body: await exported("jsonl"),
  });
  const copy = chatOf(t, (await api.chat.list.query()).find(({ id }) => id !== chat.id).id);
  const shape = async (one: typeof chat) =>
    (await one.read()).map(({ role, authorName, content, siblingIds, id }) => [
      role,
      authorName,
      content,
      siblingIds.indexOf(id),
    ]);
  expect(await shape(copy)).toEqual(await shape(chat));
  expect(await copy.say("Ben?", "Yes.")).toContain("Sky: grey.");
  await api.chat.delete.mutate({ id: copy.id });

  const [hit, ...others] = (await api.chat.search.query({ query: "東京" })).messages;
  expect(others).toEqual([]);
  await api.chat.pickBranch.mutate({ id: hit.laneId, messageId: hit.id });
  expect((await chat.read()).at(-1).id).toBe(tokyo.messageId);

  const row = {
    conversationId: chat.id,
    position: 0,
    authorKind: "system",
    authorName: "",
    content: "echo",
  } as const;
  await t.db.insert(messages).values(Array.from({ length: 31 }, () => row));
  const page = await api.chat.search.query({ query: "echo" });
  const rest = await api.chat.search.query({ query: "echo", cursor: page.nextCursor });
  expect(new Set([...page.messages, ...rest.messages].map(({ id }) => id)).size).toBe(31);
  expect(rest).toMatchObject({ messages: [expect.anything()], nextCursor: null });
});
