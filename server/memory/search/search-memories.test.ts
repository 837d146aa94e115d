import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { memories, memoryTerms, people, personas, searchIndex } from "../../../db/schema/index.ts";
import { startSearching } from "../../../e2e/support/start-searching.ts";
import { TEST_SERVER_URL } from "../../../e2e/support/test-database.ts";
import { addMemories, rewordMemory } from "../store-memories.ts";
import { holdsAllWords } from "./index-terms.ts";

const CAT = "My cat is called Miso";

test("a score means the same in a store of one as in a crowded one, in any language", async () => {
  const t = await startSearching();
  await t.db.update(personas).set({ name: "Wren" });
  await t.remember(CAT);
  const scoreOfCat = async () => (await t.search("what is my cat called?")).hits[0]?.score;
  const alone = await scoreOfCat();
  for (const query of [
    "what is my cat called?",
    "Hi Wren! How are you? What's my cat's name?",
    "hey wren who is miso",
  ])
    expect(await t.recalled(query), query).toEqual([CAT]);

  await t.remember(
    "Hi Wren, how are you?",
    "I went to France",
    ...Array.from({ length: 200 }, (_, at) => `Cat picture ${at}`),
  );
  expect(await scoreOfCat()).toBe(alone);
  await t.db.update(memoryTerms).set({ memories: 100_000 }).where(eq(memoryTerms.term, ""));
  expect((await t.recalled("what is my cat called?"))[0]).toBe(CAT);
  await t.db.update(memoryTerms).set({ memories: 203 }).where(eq(memoryTerms.term, ""));
  for (const query of [
    "hi, how are you?",
    "Hello Wren",
    "What is the capital of France?",
    "what is my dog called?",
  ])
    expect(await t.recalled(query), query).toEqual([]);
  const scores = (await t.search("my cat Miso in a picture from France", { limit: 50 })).hits.map(
    ({ score }) => score,
  );
  expect(scores).toHaveLength(50);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));

  const languages = [
    ["私の猫の名前はミソです", "猫の名前は何ですか？", "こんにちは、明日の天気はどうですか？"],
    ["我最喜欢的水果是芒果", "我喜欢什么水果？", "你好，法国的首都是哪里？"],
    ["우리 강아지 이름은 초코야", "내 강아지는 이름이 뭐야?", "안녕, 내일 날씨 어때?"],
    ["Моя сестра живёт в Казани", "Где живет моя сестра?", "Привет, как дела?"],
    ["We had pizza/pasta at the <Café Noir>", "pasta at the cafe?", "' & | ! :* \\ \0 \ud800"],
  ] as const;
  await t.remember(...languages.map(([memory]) => memory));
  for (const [memory, related, unrelated] of languages) {
    expect(await t.recalled(related), related).toEqual([memory]);
    expect(await t.recalled(unrelated), unrelated).toEqual([]);
  }
  expect(await t.recalled(`${"Filler about nothing much. ".repeat(1000)} Who is Miso?`)).toEqual([CAT]);
  expect(await t.db.$count(memories, holdsAllWords("сестры Казань"))).toBe(1);
  expect(await t.db.$count(memories, holdsAllWords("how are"))).toBe(1);
});

test("neighbours, speakers and dates count, and only what is within reach", async () => {
  const t = await startSearching();
  const [ada, bram] = await t.db
    .insert(people)
    .values([{ name: "Ada" }, { name: "Will" }])
    .returning();
  const saidAt = new Date("2024-03-09T12:00:00Z");
  const [question, answer] = await t.remember(
    { text: "Which telescope did you order?", authorName: "Ada", saidAt },
    { text: "A Dobsonian.", authorName: "Will", saidAt },
  );
  expect((await t.recalled("which telescope was ordered?"))[0]).toBe("A Dobsonian.");
  const hide = (id: string, set: object) => t.db.update(memories).set(set).where(eq(memories.id, id));
  await hide(question.id, { privateTo: ada.id });
  expect(await t.found("telescope")).toEqual([]);
  await hide(question.id, { privateTo: null });
  for (const hidden of [{ privateTo: bram.id }, { privateTo: null, status: "deleted" }]) {
    await hide(answer.id, hidden);
    expect(await t.found("telescope")).toEqual([question.text]);
  }
  expect(await t.found("telescope", { where: sql`false or ${memories.kind} = 'fact'` })).toEqual([]);

  const [wills, adas] = await t.remember(
    { text: "I baked rye bread", authorName: "Will", authorId: bram.id, saidAt: new Date("2023-05-08") },
    { text: "I baked spelt bread", authorName: "Ada", authorId: ada.id, saidAt: new Date("2023-06-20") },
  );
  const first = async (query: string, askerId?: string) => (await t.found(query, { askerId }))[0];
  expect(await first("Which bread will be baked?")).toBe(adas.text);
  expect(await first("Which bread did Will bake?")).toBe(wills.text);
  expect(await first("Which bread did I bake?", bram.id)).toBe(wills.text);
  expect(await first("Which bread was baked on 8 May?")).toBe(wills.text);
  expect(await first("May we hear which bread was baked?")).toBe(adas.text);

  // Counts that are over the budget, as in a far larger space: the rare word is not in this scope.
  await t.db.update(memoryTerms).set({ memories: 9000 }).where(eq(memoryTerms.term, "bread"));
  expect(await t.found("rye bread", { where: eq(memories.id, adas.id) })).toEqual([adas.text]);
});

test("the term counts follow every change, and are made again for another stemmer", async () => {
  const t = await startSearching();
  const { services } = t.troupe();
  const kept = () =>
    t.db.execute(
      sql`select term, sum(memories)::int as count from memory_terms where term <> '' group by 1 order by 1`,
    );
  const expectRight = async () =>
    expect(await kept()).toEqual(
      await t.db.execute(
        sql`select term, count(*)::int from memories, unnest(tsvector_to_array(terms)) term group by 1 order by 1`,
      ),
    );
  const [ada] = await t.db.insert(people).values({ name: "Ada" }).returning();
  const [cat] = await t.remember(CAT, { text: "The cat found a quokka", privateTo: ada.id });
  await rewordMemory(services, t.db, cat, "My cat is called Tofu");
  await expectRight();
  expect(await t.found("Miso")).toEqual([]);

  if (TEST_SERVER_URL) {
    const add = (text: string) => [{ spaceId: t.homeId, kind: "fact" as const, text, privateTo: ada.id }];
    const [holding, done] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const slow = t.db.transaction(async (tx) => {
      await addMemories(services, tx, add("A quokka"));
      holding.resolve();
      await done.promise;
    });
    await holding.promise;
    await addMemories(services, t.db, add("Another quokka, which must not wait"));
    done.resolve();
    await slow;
    await expectRight();
  }
  await t.db.delete(people).where(eq(people.id, ada.id));
  await expectRight();
  expect(await t.db.$count(memoryTerms, eq(memoryTerms.term, "quokka"))).toBe(0);

  await t.restart(async () => {
    await t.db.update(memories).set({ terms: "outdated" });
    await t.db.update(searchIndex).set({ stemmer: "an earlier one" });
  });
  await expect.poll(() => t.found("Tofu")).toHaveLength(1);
  await expectRight();
});
