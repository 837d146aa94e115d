import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { messages } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

test("any stretch of a chat is that of its active branch, where branches run side by side", async () => {
  const t = await startInProcess();
  const { id } = await t.api.chat.create.mutate({});
  const [greeting] = (await t.api.chat.get.query({ id })).messages;
  async function grow(name, parent, count) {
    const rows = [];
    for (let step = 1; step <= count; step++) {
      const position = parent.position + step;
      rows.push({
        ...{ id: randomUUID(), conversationId: id, parentId: (rows.at(-1) ?? parent).id, position },
        ...{ authorKind: "person", authorName: "Ada", content: `${name} ${position}` },
      });
    }
    await t.db.insert(messages).values(rows);
    return rows;
  }
  const trunk = await grow("trunk", greeting, 170);
  const side = await grow("side", trunk[39], 70);
  const edges = async (index) => {
    const { messages } = await t.api.chat.stretch.query({ id, index });
    return [messages.length, messages[0]?.content, messages.at(-1)?.content];
  };
  const locate = (message) => t.api.chat.locate.query({ id, messageId: message.id });

  await t.api.chat.pickBranch.mutate({ id, messageId: trunk.at(-1).id });
  expect(await edges(0)).toEqual([50, greeting.content, "trunk 49"]);
  expect(await edges(1)).toEqual([50, "trunk 50", "trunk 99"]);
  expect(await edges(3)).toEqual([21, "trunk 150", "trunk 170"]);
  expect(await locate(trunk[59])).toEqual({ position: 60, shown: true });
  expect(await locate(side[19])).toEqual({ position: 60, shown: false });

  await t.api.chat.pickBranch.mutate({ id, messageId: side[0].id });
  expect(await edges(0)).toEqual([50, greeting.content, "side 49"]);
  expect(await edges(2)).toEqual([11, "side 100", "side 110"]);
  expect(await edges(3)).toEqual([0, undefined, undefined]);
  expect(await locate(trunk[149])).toEqual({ position: 150, shown: false });
});
