import { expect, test } from "vitest";
import { calledByPersona, roomTurns } from "./room-turns.ts";

const cast = [
  { id: "ann", name: "Ann Marie", triggerWords: ["captain"], main: true },
  { id: "ben", name: "Ben", triggerWords: [], main: false },
  { id: "cat", name: "The Cat", triggerWords: [], main: false },
  { id: "mei", name: "小梅", triggerWords: [], main: false },
];
const line = (personaId: string | null, content: string) =>
  ({ authorKind: personaId ? "persona" : "person", personaId, content, mentions: [] }) as const;
const all = cast.map(({ id }) => line(id, "Hello."));

test.each([
  ["Ben, then ann", all, ["ben", "ann"]],
  ["@Ben what do you make of Ann?", all, ["ben"]],
  ["Where to, captain?", all, ["ann"]],
  ["小梅你好", all, ["mei"]],
  ["@everyone hi", all, ["ann", "ben", "cat", "mei"]],
  ["The bench, `Ben`, me@all.example", all, ["ann"]],
  ["Go on", [...all, line("ann", "Well.")], ["ben"]],
  ["Yes", [...all, line("ben", "“Tea?”")], ["ben"]],
  ["Hm", [...all, line("mei", "Tea, Ben?")], ["ann"]],
])("“%s” is answered by whom it calls, or else in turn", (text, earlier, expected) => {
  const calls = roomTurns({ message: line(null, text), cast, allAnswer: false, earlier });
  expect(calls.map(({ personaId }) => personaId)).toEqual(expected);
});

test("a persona calls another by a question or an at sign, and never itself", () => {
  const called = (text: string) => calledByPersona(line("ann", text), cast).map(({ personaId }) => personaId);
  expect(called("Ben pours the tea. Is Ann thirsty?")).toEqual([]);
  expect(called("Ben, tea? Over to @The Cat.")).toEqual(["ben", "cat"]);
});
