import { expect, test } from "vitest";
import { matchPlaces } from "./match-places.ts";

/** From "Category/channel", whose id it is too. */
const place = (path: string, more = {}) => {
  const [name, parentId = null] = path.split("/").toReversed();
  return {
    id: path,
    platformId: path,
    parentId,
    kind: "channel",
    name,
    restricted: false,
    ageRestricted: false,
    ...more,
  };
};
const category = (name: string) => place(name, { kind: "category" });
const match = (theirs, ours, samePlatform = false) => matchPlaces(theirs, ours, { samePlatform });

test("the platform's id beats a name, but only on the same platform", () => {
  const ours = [place("renamed", { platformId: "chat" }), place("chat", { platformId: "new" })];
  expect(match([place("chat")], ours, true).pairOf("chat").name).toBe("renamed");
  expect(match([place("chat")], ours).pairOf("chat").name).toBe("chat");
});

test("namesakes are told apart by their category, or not at all", () => {
  const both = [category("A"), category("B"), place("A/chat"), place("B/chat")];
  expect(match(both, both.toReversed()).pairOf("B/chat").id).toBe("B/chat");
  for (const places of [match([place("chat")], both), match(both, [place("chat")])]) {
    expect(places.matched).toEqual([]);
  }
  expect(match([place("chat")], both).whyNot("chat")).toContain("cannot be told from others");
});

test.each(["restricted", "ageRestricted"])("a place that was %s never goes to one that is not", (mark) => {
  const [closed, open] = [[place("den", { [mark]: true })], [place("den")]];
  expect(match(closed, open).matched).toEqual([]);
  expect(match(open, closed).matched).toHaveLength(1);
  expect(match(closed, closed).matched).toHaveLength(1);
});

test("a channel takes along what it no longer inherits, also to another platform's topic", () => {
  const theirs = [category("A"), place("A/stays"), place("A/moves")];
  const places = match(theirs, [category("A"), place("A/stays"), place("moves", { kind: "thread" })]);
  expect(places.heirsOf("A").map(({ id }) => id)).toEqual(["A", "moves"]);
});
