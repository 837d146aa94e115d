import { expect, test } from "vitest";
import { build, chat, GROUP, longChat } from "../test-chat.ts";

const real = { id: "real", name: "Alex", kind: "person", knownSince: new Date("2025-01-01") };
const copy = { id: "copy", name: "Alex", kind: "person", knownSince: new Date("2026-01-01") };

/** The window starts at 40, and the messages before 120 are settled. */
function namesWith(changes) {
  const messages = longChat(130).map((message) => ({ ...message, ...changes[message.position] }));
  const { people } = build({ messages, conversation: GROUP });
  return [real, copy].map(({ id }) => people.find((person) => person.id === id)?.name);
}

test("the senior of two namesakes keeps the name, though the other is first in the window", () => {
  expect(namesWith({ 41: { author: copy }, 60: { author: real } })).toEqual(["Alex", "Alex #2"]);
});

test("being mentioned is enough to keep it", () => {
  const mentions = [{ ...real, token: "<@1>" }];
  expect(namesWith({ 41: { author: copy }, 60: { mentions } })).toEqual(["Alex", "Alex #2"]);
});

test("a senior who comes within a stride renames nobody", () => {
  expect(namesWith({ 41: { author: copy }, 125: { author: real } })).toEqual(["Alex #2", "Alex"]);
});

test.each(["Ada\u2800", "A\u2800da", "\u13aada", "\u13aa\u13a0\u13aa", "\ua4eeda", "ᴀᴅᴀ"])(
  "%j is told apart from Ada",
  (name) => {
    const messages = chat("Ada: hi", ["Eve: hi", { author: { id: "eve", name, kind: "person" } }]);
    expect(build({ messages }).people[1].name).toMatch(/ #2$/);
  },
);
