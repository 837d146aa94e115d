import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { embeddingQueue, memories, memoryEmbeddings, searchIndex } from "../../../db/schema/index.ts";
import { startSearching } from "../../../e2e/support/start-searching.ts";
import { matchMeaning } from "../search/match-meaning.ts";
import { similarityTo } from "../search/similar-memories.ts";
import { rewordMemory } from "../store-memories.ts";
import { embedNow, TEXT_ONLY } from "./embed-now.ts";
import { embedSpace } from "./embed-space.ts";

const CAT = "The cat sleeps";

async function startWithProvider(format: "openai" | "google") {
  const t = await startSearching({ model: { format } });
  const status = () => t.api.embeddings.get.query();
  const { providers } = await t.api.models.list.query();
  const choose = async (providerModel: string) =>
    t.api.embeddings.choose.mutate({
      choice: "provider",
      providerId: providers[0].id,
      providerModel,
      version: (await status()).version,
    });
  const settled = () => expect.poll(status).toMatchObject({ state: "ready", waiting: 0 });

  expect(await status()).toMatchObject({ state: "off", lockedBy: "TROUPE_EMBEDDINGS" });
  await expect(choose("fake-embedding")).rejects.toThrow("TROUPE_EMBEDDINGS");
  await t.db.update(searchIndex).set({ choice: "off" });
  t.config.embeddings = undefined;
  return { ...t, status, choose, settled, services: t.troupe().services };
}

test("a provider's model embeds the backlog, new and reworded memories, and all again after a change", async () => {
  const t = await startWithProvider("openai");
  const { embeddings } = t.model;
  const [cat] = await t.remember(
    CAT,
    ...Array.from({ length: 50 }, (_, at) => ({ text: `Tomatoes ${"x".repeat(at)}`, importedId: `${at}` })),
  );
  expect(await t.search("feline")).toEqual({ hits: [], textOnly: TEXT_ONLY.off });
  await expect(t.choose("mistyped")).rejects.toThrow("no model called");

  // While the first batch is out, one of its memories is reworded and a message arrives.
  embeddings.before = async (texts) => {
    if (!texts.includes(CAT)) return undefined;
    await rewordMemory(t.services, t.db, cat, "The gearbox broke");
    await t.remember("A kitten came");
  };
  await t.choose("fake-embedding");
  await t.settled();
  expect(embeddings.texts.indexOf("A kitten came")).toBeLessThan(embeddings.texts.indexOf("Tomatoes"));
  expect(await t.recalled("feline")).toEqual(["A kitten came"]);
  expect(await t.recalled("car")).toEqual(["The gearbox broke"]);
  expect(await t.recalled("What is the capital of Peru?")).toEqual([]);
  const [same, other] =
    (await similarityTo(t.services, { text: "cat", spaceId: cat.spaceId }, [
      { text: "kitten" },
      { text: "cello" },
    ])) ?? [];
  expect(same).toBeCloseTo(1);
  expect(other).toBeLessThan(0.1);

  // Through the HNSW index, as in a large space, with a scope that all the nearest rows are outside of.
  const asked = await embedNow(t.services, ["garden"], { patient: true });
  if ("textOnly" in asked) throw new Error(asked.textOnly);
  const meaning = { vector: asked.vectors[0], index: asked.index };
  expect(await matchMeaning(t.db, meaning, 1e6, eq(memories.id, cat.id), 10)).toEqual([cat.id]);
  expect(await matchMeaning(t.db, meaning, 1e6, sql`true`, 10)).toHaveLength(10);

  await t.db.delete(memories).where(sql`${memories.importedId} is not null`);
  await t.choose("fake-embedding-large");
  const lengths = () => t.db.select({ length: sql`vector_dims(embedding)` }).from(memoryEmbeddings);
  await expect.poll(lengths).toEqual([{ length: 2000 }, { length: 2000 }]);
  expect(await t.recalled("feline")).toEqual(["A kitten came"]);
  await t.db.delete(memories);
  expect(await lengths()).toEqual([]);
  expect(await t.db.$count(embeddingQueue)).toBe(0);
});

test("words carry on while the provider fails or hangs, and the dashboard says so", async () => {
  const t = await startWithProvider("google");
  const { embeddings } = t.model;
  await t.remember(CAT);
  await t.choose("fake-embedding");
  await t.settled();
  const byWordsAlone = (textOnly: string) => ({ textOnly, hits: [{ memory: { text: CAT } }] });

  embeddings.before = () => ({ status: 500, message: "Could not embed a private thing" });
  expect(await t.search("cat")).toMatchObject(byWordsAlone(TEXT_ONLY.failed));
  await expect
    .poll(t.status)
    .toMatchObject({ state: "failed", problem: expect.stringContaining("overloaded") });
  expect(JSON.stringify([await t.status(), t.logged])).not.toContain("private thing");
  const moderator = await t.signedInAs({ [t.homeId]: "moderator" });
  expect(await moderator.api.embeddings.state.query({ spaceId: t.homeId })).toEqual({
    state: "failed",
    canChange: false,
  });
  await t.remember("The gearbox broke");
  expect(await embedSpace(t.services, t.homeId)).toEqual({ textOnly: expect.stringContaining("overloaded") });

  embeddings.before = undefined;
  await t.api.embeddings.retry.mutate();
  await t.settled();
  expect(await t.recalled("car")).toEqual(["The gearbox broke"]);

  embeddings.before = () => new Promise(() => {});
  expect(await t.search("cat")).toMatchObject(byWordsAlone(TEXT_ONLY.slow));
  const sent = embeddings.texts.length;
  expect(await t.search("cat")).toMatchObject(byWordsAlone(TEXT_ONLY.slow));
  expect(embeddings.texts).toHaveLength(sent);
  expect(await t.status()).toMatchObject({ state: "slow" });
});
