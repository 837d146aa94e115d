import { expect, test } from "vitest";
import { linkMentions } from "./link-mentions.ts";

const people = ["Alex", "Alex #2", "Mary Ann", "太郎", "c++ $&"].map((name, index) => ({
  id: `${index}`,
  name,
  token: `<@${index}>`,
}));

test.each([
  ["@Alex, @alex #2 and @Alex's cat", "<@0>, <@1> and <@0>'s cat", ["0", "1"]],
  ["(@Mary Ann) ねえ@太郎さん @c++ $&", "(<@2>) ねえ<@3>さん <@4>", ["2", "3", "4"]],
  ["`@Alex` then @Alex", "`@Alex` then <@0>", ["0"]],
  ["```\n@Alex\n```\n@Mary Ann", "```\n@Alex\n```\n<@2>", ["2"]],
])("%j", (text, linked, mentionedIds) => {
  expect(linkMentions(text, people)).toEqual({ text: linked, mentionedIds });
});

test.each([
  "@Alexandra",
  "@Alex #3",
  "me@Alex.com",
  "https://a.test/@Alex",
  "@everyone",
  "Alex",
  "```js\n@Alex",
])("leaves %j alone", (text) => {
  expect(linkMentions(text, people)).toEqual({ text, mentionedIds: [] });
});

test("with nobody to mention, changes nothing", () => {
  expect(linkMentions("@ hi", []).text).toBe("@ hi");
});
