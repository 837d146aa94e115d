import { expect, test } from "vitest";
import { explainPrefixBreak } from "./explain-prefix-break.ts";
import { build, cachedPrefix, longChat, WREN } from "./test-chat.ts";

const run = (length, input = {}, world = {}) => build({ messages: longChat(length), ...input }, world).turn;
const tomorrow = { now: new Date("2026-03-10T00:01Z") };
const random = { systemPrompt: "Be {{random::glad::sad}}." };
const note = (depth) => ({ serverNote: { text: "Note", depth } });
const small = { model: { contextWindow: 500, maxOutputTokens: 0 } };
const edited = longChat(13).map((message) =>
  message.id === "m1" ? { ...message, text: "changed" } : message,
);

const tool = (description) => ({ tools: [{ name: "roll", description }] });
const lastNight = {
  messages: longChat(13).map((message) => ({ ...message, sentAt: new Date("2026-03-08T02:00Z") })),
};
const zed = { persona: { id: "zed", name: "Zed" }, systemPrompt: null };

test("an ordinary next run shares the whole earlier prefix", () => {
  const [before, after] = [run(10), run(13, { recalled: [{ kind: "memory", text: "new" }] })];
  const sharedItems = cachedPrefix(before).length;
  const sharedTokens = before.slice(0, sharedItems).reduce((sum, item) => sum + item.tokens, 0);
  expect(explainPrefixBreak(before, after)).toMatchObject({ cause: "nothing", sharedItems, sharedTokens });
});

test.each([
  ["nothing", "Nothing", run(10, note(4)), run(13, note(4))],
  ["nothing", "Nothing", run(13), run(10)],
  ["nothing", "Nothing", run(10, random), run(13, random)],
  [
    "random-macro",
    "random macro in “System prompt”",
    run(10, random),
    run(13, random, { random: () => 0.9 }),
  ],
  ["deep-note", "“Server note” sits at depth 6", run(10, note(6)), run(13, note(6))],
  ["deep-note", "“Server note” sits at depth 9", run(10), run(13, note(9))],
  ["midnight", "Midnight", run(10), run(13, {}, tomorrow)],
  ["midnight", "Midnight", run(10, {}, tomorrow), run(13, {}, { now: new Date("2026-03-11T00:01Z") })],
  ["persona", "Another persona", run(10, { systemPrompt: null }), run(13, zed)],
  [
    "edited-block",
    "“System prompt” was edited",
    run(10, random),
    run(13, { systemPrompt: "Act {{random::glad::sad}}." }),
  ],
  ["edited-block", "“System prompt” was removed", run(10, random), run(13, { systemPrompt: "" })],
  ["edited-block", "“Server note” was removed", run(13, note(8)), run(13)],
  ["edited-block", "“Server note” was moved", run(13, note(8)), run(13, note(2))],
  ["tools", "A tool's definition", run(10, tool("Dice")), run(13, tool("Coins"))],
  ["history-size", "history size", run(10), run(10, { historySize: 4 })],
  ["time-zone", "time zone", run(13, lastNight), run(13, { ...lastNight, timeZone: "America/New_York" })],
  ["stride", "stride", run(118), run(121)],
  ["truncation", "outgrew", run(40, small), run(70, small)],
  ["tools", "tools", run(10), run(13, { tools: [{ name: "roll" }] })],
  ["edited-block", "“Persona” was edited", run(118), run(121, { persona: { ...WREN, prompt: "New" } })],
  ["edited-block", "“Summary” was added", run(10), run(13, { summary: { text: "So far" } })],
  ["edited-block", "“Server” was removed", run(10, { server: { name: "S" } }), run(13)],
  ["edited-message", "message was edited", run(10), run(13, { messages: edited })],
  ["edited-message", "message was removed", run(10), run(13, { messages: longChat(13).toSpliced(3, 1) })],
])("%s: %s", (cause, sentence, before, after) => {
  expect(explainPrefixBreak(before, after)).toMatchObject({
    cause,
    sentence: expect.stringContaining(sentence),
  });
});

test("points at the item at fault", () => {
  expect(explainPrefixBreak(run(10), run(13, { messages: edited }))).toMatchObject({
    key: "message:m1",
    sharedItems: 4,
  });
});

test("does not compare what a stored prompt lacks", () => {
  const stored = run(10).map(({ trigger, ...item }) => ({
    ...item,
    trigger: trigger && { ...trigger, toolsDigest: undefined },
  }));
  expect(explainPrefixBreak(stored, run(13)).cause).toBe("nothing");
});
