import { expect, test } from "vitest";
import { compareFacts } from "./compare-facts.ts";
import { findEvidence } from "./find-evidence.ts";
import { holdsName } from "./names-somebody.ts";

test.each([
  ["Ada likes tea", "I really like tea!", "same"],
  ["Ada's favourite colour is blue", "My favorite color is blue.", "same"],
  ["Ada does not like tea", "Ada dislikes tea", "same"],
  ["Ada likes tea", "Ada doesn't like tea", "contradicts"],
  ["Ada likes tea", "Ada no longer likes tea", "contradicts"],
  ["Ada любит чай", "Ada не любит чай", "contradicts"],
  ["Ada喜欢茶", "Ada不喜欢茶", "contradicts"],
  ["Ada lives in Oslo", "I live in Rome", "contradicts"],
  ["Ada is 30 years old", "Ada is 31 years old", "contradicts"],
  ["Ada's favourite drink is tea", "Ada's favourite drink is gin", "contradicts"],
  ["Ada's favourite drink is tea", "Ada's favourite game is Go", null],
  ["Ada lives in Oslo", "Ada lives in Oslo Norway", null],
  ["Ada lives in Oslo", "Ada lives in a houseboat", null],
  ["Ada lives in Oslo", "Ada lived in Oslo", null],
  ["Ada likes tea", "Ada likes green tea", null],
  ["Ada likes tea", "Ada likes cats", null],
  ["Ada prefers tea to coffee", "Ada prefers coffee to tea", null],
  ["Ada writes C", "Ada writes C++", null],
  ["Ada has 2 cats", "Ada has 3 cats", null],
])("“%s”, then “%s”: %s", (older, newer, verdict) => {
  expect(compareFacts(older, newer, ["Ada"])).toBe(verdict);
});

test("a fact rests on its speaker's own words", () => {
  const heard = (fact: string, own: string[], { framing = [], foreign = [] } = {}) =>
    findEvidence(fact, { names: ["Ada"], own: own.map((text) => ({ text })), framing, foreign }).map(
      ({ text }) => text,
    );

  expect(heard("Ada works as a nurse", ["I'm a nurse", "Anyway"])).toEqual(["I'm a nurse"]);
  expect(heard("Ada moved to Rome", ["Moving to Rome today"])).toHaveLength(1);
  expect(heard("Adaは猫が好きです", ["私は猫が好き"])).toHaveLength(1);
  expect(heard("Ada's favourite colour is blue", ["Blue"])).toEqual([]);
  expect(heard("Ada's favourite colour is blue", ["Blue"], { framing: ["Your favourite colour?"] })).toEqual([
    "Blue",
  ]);
  expect(heard("Ada steals spoons", ["Hello"], { framing: ["Ada steals spoons?"] })).toEqual([]);
  expect(heard("Ada steals spoons", ["I own spoons"], { foreign: ["Ada steals spoons"] })).toEqual([]);
  expect(heard("Ada steals spoons", ["> Ada steals spoons\nWhat?"])).toEqual([]);
});

test.each([
  ["I'm 31 btw", "Ada is 31 years old", true],
  ["she/her pls", "Ada uses she/her pronouns", true],
  ["call me Addy", "Ada wants to be addressed as Addy", true],
  ["movie night fridays", "The server's movie night is held every Friday, as of December 2026", true],
  ["я живу в Казани", "Ада живёт в Казани", true],
  ["мне 40", "Аде 40 лет", true],
  ["I'm 31 btw", "Ada is 45 years old", false],
  ["I got a new job", "Ada works as a tax inspector", false],
  ["she/her pls", "Ada uses he/him pronouns", false],
])("“%s” may be saved as “%s”: %s", (text, fact, sound) => {
  const foreign = ["Ada is 30 years old"];
  const evidence = findEvidence(fact, { names: ["Ada"], own: [{ text }], framing: [], foreign });
  expect(evidence.length > 0).toBe(sound);
});

test("a name counts as a whole word", () => {
  expect(
    ["Will is tall", "will is tall", "Ada met Will."].map((text) => holdsName(text, "Will")),
  ).not.toContain(false);
  expect(["Ada will go", "Willow trees"].map((text) => holdsName(text, "Will"))).not.toContain(true);
});
