import { expect, test } from "vitest";
import { people } from "../../../db/schema/index.ts";
import { startInProcess } from "../../../e2e/support/in-process.ts";
import { addMemories } from "../store-memories.ts";

test("the people to filter by are those whom a visible memory is by or about", async () => {
  const t = await startInProcess();
  const spaceId = t.homeId;
  const names = ["Bo", "ada", "Aaron", "Nobody", ...Array.from({ length: 30 }, (_, at) => `Zed ${at}`)];
  const [bo, ada, aaron, , ...crowd] = await t.db
    .insert(people)
    .values(names.map((name) => ({ name })))
    .returning();
  const said = { spaceId, kind: "journal", text: "Hello" } as const;
  await addMemories(t.troupe().services, t.db, [
    { ...said, authorId: bo.id, authorName: "Bo of old" },
    { ...said, kind: "fact", aboutId: ada.id },
    { ...said, authorId: aaron.id, privateTo: aaron.id },
    { ...said, authorName: "An import" },
    ...crowd.map(({ id }) => ({ ...said, authorId: id })),
  ]);
  const find = (search: string) => t.api.memories.people.query({ spaceId, search });

  const all = await find("");
  expect(all).toHaveLength(30);
  expect(all.slice(0, 4).map(({ name }) => name)).toEqual(["ada", "An import", "Bo", "Zed 0"]);
  expect(await find("bo")).toEqual([{ id: bo.id, name: "Bo" }]);
  expect(await find("IMPORT")).toEqual([{ id: "An import", name: "An import" }]);
  expect(await find(ada.id)).toEqual([{ id: ada.id, name: "ada" }]);
  expect(await find(aaron.id)).toEqual([]);
});
