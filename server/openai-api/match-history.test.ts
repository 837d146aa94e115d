import { expect, test } from "vitest";
import { matchHistory } from "./match-history.ts";

/** Each line is a branch. A node is named by its word, and a digit tells apart two with the same one. */
function tree(...branches: string[]) {
  const nodes = branches.flatMap((branch) =>
    branch.split(" ").map((id, position, ids) => ({ id, position, parentId: ids[position - 1] ?? null })),
  );
  return [...new Map(nodes.map((node) => [node.id, node])).values()].toSorted(
    (a, b) => a.position - b.position,
  );
}

test.each([
  ["the whole of a branch", ["a b c d"], "a b c d", "a b c d"],
  ["a window that has slid", ["a b c d e"], "c d e", "c d e"],
  ["the first message and the last ones", ["a b c d e"], "a d e", "a d e"],
  ["up to an edit", ["a b c d"], "a b x d", "a b"],
  ["the right branch", ["a b c d", "a b x y"], "a b x y z", "a b x y"],
  ["the nearest of a repeated turn", ["a go1 b go2 c"], "go c", "go2 c"],
  ["the first place where all of it fits", ["a ok1 b ok2"], "a ok", "a ok1"],
  ["an opening alone", ["a b c"], "a x", "a"],
  ["nothing for one word in the middle", ["a b c"], "b x", ""],
])("finds %s", (_, branches, history, expected) => {
  const found = matchHistory(
    tree(...branches),
    history.split(" "),
    ({ id }, turn) => id.replace(/\d/, "") === turn,
  );
  expect(found.map(({ id }) => id).join(" ")).toBe(expected);
});
