import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { documents, memories, searchIndex } from "../../../db/schema/index.ts";
import type { FakeChannel } from "../../../e2e/fakes/discord/index.ts";
import { readReply } from "../../../e2e/support/in-process.ts";
import { startTavern } from "../../../e2e/support/start-tavern.ts";
import { makePdf } from "./reader/test-files.ts";

const QUESTION = "When are ferry tickets refunded?";
const rules = (days: string) =>
  makePdf([[["Refunds", 20], `Ferry tickets are refunded within ${days} days.`]]);

async function start() {
  const t = await startTavern();
  const spaceId = t.tavernId;
  const list = () => t.api.documents.list.query({ spaceId });
  const post = async (path: string, body: Uint8Array | string) =>
    (await t.request(path, { method: "POST", body: Buffer.from(body) })).json();
  return {
    ...t,
    spaceId,
    list,
    post,
    add: (name: string, body: Uint8Array | string) =>
      post(`/api/spaces/${spaceId}/documents?name=${name}`, body),
    stages: (...stages: string[]) =>
      expect.poll(async () => (await list()).map(({ stage }) => stage), { timeout: 20_000 }).toEqual(stages),
    async promptIn(channel: FakeChannel) {
      t.ada.mention(channel, QUESTION);
      await t.ran(1);
      return t.model.lastRequest().prompt;
    },
  };
}

test("a document is recalled and cited where its scope says, and can be replaced, deleted and restored", async () => {
  const t = await start();
  const harbour = t.tavern.addChannel("harbour");
  const { id } = await t.add("Rules.pdf", rules("eleven"));
  await t.stages("ready");
  expect((await t.add("Again.pdf", rules("eleven"))).error.message).toContain("already here, as “Rules”");
  const file = await t.request(`/api/documents/${id}/file`);
  expect(Buffer.from(await file.arrayBuffer())).toEqual(rules("eleven"));
  expect(await t.promptIn(t.general)).toMatch(/from "Rules, Refunds, page 1"[\s\S]*within eleven days/);
  const why = await t.ada.run(t.general, "why").waitForAnswer("It saw");
  expect(why.text).toContain("It drew on Rules (Refunds, page 1).");

  const chat = await t.api.chat.create.mutate({ spaceId: t.spaceId });
  await readReply(await t.send(chat.id, QUESTION)).end;
  await t.ran(1);
  const cited = async () => (await t.api.chat.get.query(chat)).messages.at(-1)?.citations;
  expect(await cited()).toEqual([{ id, title: "Rules", sections: ["Refunds, page 1"] }]);

  const channelId =
    (await t.api.spaces.channels.query({ spaceId: t.spaceId })).find(({ name }) => name === "harbour")?.id ??
    null;
  const edit = { id, version: 1, title: "Harbour rules", channelId, personaId: null };
  await t.api.documents.update.mutate(edit);
  await expect(t.api.documents.update.mutate(edit)).rejects.toThrow("Someone else changed");
  expect(await t.promptIn(t.general)).not.toContain("eleven");
  expect(await t.promptIn(harbour.addThread("boats"))).toMatch(/Harbour rules[\s\S]*eleven/);

  const broken = await t.post(`/api/documents/${id}/file?name=scan.pdf`, makePdf([[]]));
  await t.stages("failed", "ready");
  expect((await t.list())[0].problem).toContain("probably a scan");
  const next = await t.post(`/api/documents/${broken.id}/file?name=new.pdf`, rules("twelve"));
  await t.stages("ready");
  const replaced = await t.promptIn(harbour);
  expect([replaced.includes("eleven"), replaced.includes("twelve")]).toEqual([false, true]);
  expect(await cited()).toEqual([]);

  await t.api.documents.delete.mutate(next);
  expect(await t.promptIn(harbour)).not.toContain("twelve");
  await t.api.documents.restore.mutate(next);
  expect(await t.promptIn(harbour)).toContain("twelve");
  const personaId = await t.addPersona("Clerk", ["clerk"]);
  await t.api.documents.update.mutate({ ...edit, id: next.id, personaId });
  expect(await t.promptIn(harbour)).not.toContain("twelve");
});

test("work that a dead process left goes on where it stopped, and a file that keeps killing it is given up", async () => {
  const t = await start();
  const chunks = Array.from({ length: 130 }, (_, n) => ({ text: `Rule ${n}`, section: null }));
  const left = {
    spaceId: t.spaceId,
    kind: "document",
    claim: crypto.randomUUID(),
    claimedUntil: new Date(0),
  } as const;
  await t.restart(() =>
    t.db.insert(documents).values([
      {
        ...left,
        title: "Half",
        state: "indexing",
        chunks,
        parts: 130,
        indexedParts: 50,
        createdAt: new Date(0),
      },
      { ...left, title: "Deadly", content: Buffer.from("Hello"), attempts: 3 },
    ]),
  );
  await t.stages("failed", "ready");
  const [deadly, half] = await t.list();
  const first = await t.api.documents.chunks.query(half);
  const second = await t.api.documents.chunks.query({ ...half, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ text }) => text)).toEqual(
    chunks.slice(50).map(({ text }) => text),
  );

  await t.db
    .update(memories)
    .set({ status: "deleted", changedAt: new Date(0) })
    .where(eq(memories.part, 50));
  await t.api.documents.delete.mutate(half);
  await t.api.documents.restore.mutate(half);
  expect((await t.api.documents.chunks.query(half)).items[0].text).toBe("Rule 51");

  await t.db.update(searchIndex).set({ choice: "off" });
  t.config.embeddings = undefined;
  const providerId = (await t.api.models.list.query()).providers[0].id;
  const { version } = await t.api.embeddings.get.query();
  await t.api.embeddings.choose.mutate({
    choice: "provider",
    providerId,
    providerModel: "fake-embedding",
    version,
  });
  await t.stages("failed", "ready");
  const slow = Promise.withResolvers<undefined>();
  t.model.embeddings.before = () => slow.promise;
  await t.api.documents.retry.mutate(deadly);
  await t.stages("embedding", "ready");
  slow.resolve(undefined);
  await t.stages("ready", "ready");
  const headers = { "content-length": String(26 * 2 ** 20) };
  const path = `/api/spaces/${t.spaceId}/documents?name=big.txt`;
  expect((await t.request(path, { method: "POST", body: "x", headers })).status).toBe(413);
});
