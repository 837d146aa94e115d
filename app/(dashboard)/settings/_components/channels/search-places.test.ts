import { expect, test } from "vitest";
import { searchPlaces } from "./search-places.ts";

const places = [
  { name: "general", depth: 0 },
  { name: "Stories", depth: 0 },
  { name: "round-robin", depth: 1 },
  { name: "Chapter one", depth: 2 },
  { name: "poems", depth: 1 },
];

test.each([
  ["", ["general", "Stories", "round-robin", "Chapter one", "poems"]],
  [" #GEN", ["general"]],
  ["poem", ["Stories", "poems"]],
  ["round robin", ["Stories", "round-robin", "Chapter one"]],
  ["dragons", []],
])("a search for %j keeps its matches in their tree", (search, names) => {
  expect(searchPlaces(places, search).map(({ name }) => name)).toEqual(names);
});
