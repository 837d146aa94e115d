import { expect, test } from "vitest";
import { build, cachedPrefix, chat, GROUP, longChat, NOW, WREN } from "../test-chat.ts";
import { historyWindow, messagesToLoad } from "./window.ts";

const windowOf = (messages, more = {}) => historyWindow({ persona: WREN, messages, ...more });

test.each([
  [1, 0],
  [80, 0],
  [119, 0],
  [120, 40],
  [159, 40],
  [160, 80],
])("of %i messages, it starts at %i", (length, start) => {
  expect(windowOf(longChat(length)).messages[0]?.id).toBe(`m${start}`);
});

test.each([1, 2, 7, 80])(
  "loading what messagesToLoad(%i) says gives the same window as loading all",
  (historySize) => {
    for (let length = 1; length < 250; length++) {
      const all = longChat(length);
      const window = windowOf(all.slice(-messagesToLoad(historySize)), { historySize });
      expect(window).toEqual(windowOf(all, { historySize }));
      expect(window.messages.length).toBeGreaterThanOrEqual(Math.min(length, historySize));
    }
  },
);

test("keeps a trigger that is older than the window, and puts it last", () => {
  const { messages } = windowOf(longChat(20), { historySize: 2, triggerId: "m3" });
  expect(messages.map(({ id }) => id)).toEqual(["m18", "m19", "m3"]);
});

test("names a trigger that is missing", () => {
  expect(() => windowOf(longChat(2), { triggerId: "gone" })).toThrow("gone is not among the messages");
});

test.each([
  [1, 119],
  [120, 159],
])("the prefix only grows from message %i to %i, whoever comes or renames", (first, last) => {
  const all = longChat(last).map((message, index) => {
    if (index % 10 === 9) return { ...message, author: { id: `new${index}`, name: "Ada", kind: "person" } };
    if (index > first + 5 && message.author.id === "bo")
      return { ...message, author: { ...message.author, name: "Robert" } };
    return { ...message, replyTo: `m${index - 90}` };
  });
  let before = [];
  for (let length = Math.max(first, 2); length <= last; length++) {
    const { turn } = build(
      {
        persona: { ...WREN, prompt: "You like {{user}}.", sampleDialogues: [{ user: "q", persona: "a" }] },
        messages: all.slice(0, length).slice(-messagesToLoad()),
        conversation: GROUP,
        tools: [{ name: "react" }],
        recalled: [{ kind: "memory", text: `fact ${length}` }],
      },
      { now: new Date(NOW.getTime() + length * 60_000) },
    );
    const prefix = cachedPrefix(turn);
    expect(prefix.slice(0, before.length)).toEqual(before);
    before = prefix;
  }
});

test("a newcomer's profile rides in the tail slot until the next stride", () => {
  const participants = [
    { id: "cy", name: "Cy", memories: [{ text: "Plays oboe", sources: { messageIds: ["old"] } }] },
  ];
  const [cy] = chat(["Cy: hi", { id: "m125", position: 125 }]);
  const profile = (length) =>
    build({ messages: longChat(length).with(125, cy), participants }).turn.find((item) =>
      item.text.includes("oboe"),
    );
  expect(profile(159)).toMatchObject({
    zone: "tail-slot",
    sources: { messageIds: ["old"], personIds: ["cy"] },
  });
  expect(profile(160)?.zone).toBe("above-history");
});

test("{{user}} is a name in private, and in a group only below the boundary", () => {
  const input = { systemPrompt: "Help {{user}}.", serverNote: { text: "Greet {{user}}.", depth: 0 } };
  expect(build(input).texts("SYSTEM_PROMPT")).toEqual(["Help Ada."]);
  const group = build({ ...input, conversation: GROUP });
  expect(["SYSTEM_PROMPT", "NOTE_SERVER"].flatMap(group.texts)).toEqual(["Help User.", "Greet Ada."]);
  expect([build(input), group].map(({ turn }) => turn[0]?.sources.personIds)).toEqual([["ada"], []]);
  expect(group.texts("CLOCK")[0]).toContain("The User you are talking to now is Ada.");
});

test.each([Number.NaN, Number.POSITIVE_INFINITY])("refuses a history size of %d", (historySize) => {
  expect(() => build({ historySize })).toThrow(`historySize is ${historySize}`);
  expect(() => messagesToLoad(historySize)).toThrow(`historySize is ${historySize}`);
});

test.each([0, 6, 9, 12, 15, 18, 21])("mentions that overlap after %i messages keep the prefix", (earlier) => {
  const askers = ["Cy", "Di", "Ed", "Fay", "Gus"];
  const log = chat(
    ...longChat(earlier).map(({ author, text }) => `${author.name}: ${text}`),
    ...askers.map((name) => `${name}: question`),
    ...askers.map((name, index) => [`Wren: for ${name}`, { replyTo: `m${earlier + index}` }]),
    "Ada: afterwards",
  );
  const replies = log.slice(earlier + askers.length, -1);
  const views = askers.map((_, index) => [
    ...log.slice(0, earlier + index),
    ...replies.slice(0, index),
    log[earlier + index],
  ]);
  const runs = [...views, log].map((messages) => ({
    start: windowOf(messages, { historySize: 12 }).start,
    prefix: cachedPrefix(build({ messages, historySize: 12, conversation: GROUP }).turn),
  }));
  const pairs = runs.slice(1).map((run, index) => [runs[index], run]);
  const inOneStride = pairs.filter(([before, after]) => before.start === after.start);
  expect(inOneStride.length).toBeGreaterThanOrEqual(3);
  for (const [before, after] of inOneStride) {
    expect(after.prefix.slice(0, before.prefix.length)).toEqual(before.prefix);
  }
});
