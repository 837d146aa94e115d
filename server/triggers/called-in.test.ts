import { expect, test } from "vitest";
import { calledIn } from "./called-in.ts";

const member = (name, ...triggerWords) => ({ id: name, name, triggerWords, main: name === "Wren" });
const cast = [
  member("Wren"),
  member("Bard", "bard", "old man", "c++", "choir"),
  member("Ann", "Ann", "アン", "Зоя", "choir"),
  member("Ann Marie", "Ann Marie", "小明", "민수", "42"),
];
const mentions = [
  { token: "<@7>", kind: "self", id: "7", name: "Bot" },
  { token: "<@42>", kind: "person", id: "42", name: "Bard" },
];

test.each([
  ["BARD, sing!", ["Bard"]],
  ["the bard's lute", ["Bard"]],
  ["_bard_ and __ann__", ["Bard", "Ann"]],
  ["ＢＡＲＤ", ["Bard"]],
  ["bombard the bards, my_bard", []],
  ["hey old\n man", ["Bard"]],
  ["a gold manor", []],
  ["I like C++.", ["Bard"]],
  ["ЗОЯ, привет", ["Ann"]],
  ["Зояна", []],
  ["你好小明你在吗", ["Ann Marie"]],
  ["ねえbardさん", ["Bard"]],
  ["アンはどこ", ["Ann"]],
  ["アンケートです", []],
  ["민수야 안녕", ["Ann Marie"]],
  ["국민수준", []],
  ["see https://example.com/bard?who=ann or www.bard.example", []],
  ["看https://example.com/a小明", ["Ann Marie"]],
  ["`bard` and\n```js\nann()\n```", []],
  ["nice :bard:", []],
  ["thanks <@42>", []],
  ["@wren hello", ["Wren"]],
  ["Wren, me@wren.example", []],
  ["Ann Marie?", ["Ann Marie"]],
  ["Ann Marie, and you, Ann", ["Ann Marie", "Ann"]],
  ["Ann, <@7> and bard, then Ann again", ["Ann", "Wren", "Bard"]],
  ["all of the choir", ["Bard", "Ann"]],
])("%j calls %j", (content, called) => {
  expect(calledIn({ content, mentions }, cast).map(({ personaId }) => personaId)).toEqual(called);
});
