import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ThinkSplitter } from "../models/think-splitter.ts";
import { faceFor, joinAsides } from "./aside.ts";
import { readStep } from "./read-step.ts";
import { DEFAULT_FIELDS } from "./structure-schema.ts";

const faces = [{ mood: "Happy", fileId: "smile" }];
const SAID = 'Hi "you" 😀\nC:\\tea {ok}, `x` é';
const WHOLE = { innerMonologue: 'SECRET, "reply": "no"', mood: "happy", reply: SAID };
const JSON_ = JSON.stringify(WHOLE);
const ESCAPED = JSON_.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Each is what a model wrote, what must be shown, and the prefill. */
const CASES: Record<string, [string, string, string?]> = {
  bare: [JSON_, SAID],
  "escapes for everything": [ESCAPED, SAID],
  indented: [JSON.stringify(WHOLE, null, 2), SAID],
  fenced: [`\`\`\`json\n${JSON_}\n\`\`\``, SAID],
  "among prose": [`Here it is:\n\`\`\`json\n${JSON_}\n\`\`\`\nAnything else?`, SAID],
  "reply first": [JSON.stringify({ reply: SAID, mood: "happy", inner_monologue: "SECRET" }), SAID],
  "after a thought": [`<think>SECRET {"reply": "draft"}</think>\n${JSON_}`, SAID],
  labelled: [`Mira: ${JSON.stringify({ ...WHOLE, reply: `Mira: ${SAID}` })}`, SAID],
  wrapped: [`[{"response": ${JSON_}}]`, SAID],
  twice: [`${JSON_}\n${JSON.stringify({ ...WHOLE, reply: "Again" })}`, SAID],
  "unescaped dialogue": [
    '{"innerMonologue": "SECRET", "reply": ""Well," she said, "no", and\nleft.", "mood": "happy"}',
    '"Well," she said, "no", and\nleft.',
  ],
  sloppy: ["{innerMonologue: 'SECRET', mood: happy, reply: 'It's me',}", "It's me"],
  prefilled: [JSON_.slice('{"innerMonologue":"'.length), SAID, '{"innerMonologue": "'],
  "prefill repeated": [JSON_, SAID, '{"innerMonologue": "'],
};

/** What people are shown after each chunk, and at the end. */
function play(chunks: string[], { prefill = "", cutShort = false, fields = DEFAULT_FIELDS } = {}) {
  const read = (text: string, how: object) =>
    readStep(text, { fields, faces }, { speakerName: "Mira", prefill, ...how });
  const splitter = new ThinkSplitter(() => {});
  const shown = chunks.map((chunk) => {
    splitter.push(chunk);
    return read(splitter.text, { streaming: true }).text;
  });
  splitter.end({ cutShort });
  return { shown, ...read(splitter.text, { cutShort }) };
}

test.each(Object.entries(CASES))(
  "%s: wherever the stream is cut, only the reply shows",
  (_, [written, said, prefill]) => {
    const unitByUnit = play(written.split(""), { prefill });
    expect(unitByUnit).toMatchObject({ text: said, aside: { mood: "happy", faceId: "smile" } });
    expect(unitByUnit.aside.thoughts.fields.innerMonologue).toContain("SECRET");
    // It streams, and never takes anything back.
    expect(new Set(unitByUnit.shown).size).toBeGreaterThan(said.length / 2);
    for (const [at, text] of unitByUnit.shown.entries()) {
      expect(text.startsWith(unitByUnit.shown[at - 1] ?? "") && said.startsWith(text), text).toBe(true);
    }

    for (let at = 0; at <= written.length; at++) {
      const head = written.slice(0, at);
      expect(play([head, written.slice(at)], { prefill }).text).toBe(said);
      // A stream that ends here leaves the start of the reply, or of the prose before any JSON.
      const { text, aside } = play([head], { prefill, cutShort: true });
      expect(
        [said, "Here it is:", "Mira"].some((start) => start.startsWith(text.trimEnd())),
        `${head} → ${text}`,
      ).toBe(true);
      expect([undefined, "happy"]).toContain(aside.mood);
    }
  },
);

test("any reply, in any order of fields, arrives whole and in order", async () => {
  const text = fc.string({ unit: fc.constantFrom(...`ab"\\'{}[],: \n/\`😀`), maxLength: 16 });
  const order = fc.shuffledSubarray(["innerMonologue", "mood", "reply"], { minLength: 3 });
  await fc.assert(
    fc.property(text, text, order, (rest, other, keys) => {
      const said = `Z${rest}`;
      const written = JSON.stringify(
        Object.fromEntries(keys.map((key) => [key, key === "reply" ? said : other])),
      );
      const { shown, text } = play(written.split(""));
      expect(text).toBe(said);
      expect(
        shown.filter((one, at) => !one.startsWith(shown[at - 1] ?? "") || !said.startsWith(one)),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test.each([
  ["Just words.", "Just words."],
  ['In code:\n```js\nconst a = {"b": 1};\n```\nDone.', 'In code:\n```js\nconst a = {"b": 1};\n```\nDone.'],
  ['Sure! {"response": "Hello"}', "Hello"],
  ['{"innerMonologue": "SECRET", "mood": "calm"}\nHello', "Hello"],
  ['{"innerMonologue": "SECRET", "mood": "calm"}', ""],
  ['{"verdict": "yes", "score": 3}', ""],
  ['"innerMonologue": "SECRET", "reply": "Hello"}', "Hello"],
  ['{"innerMonologue": "SECRET", "mood": ???, "reply": "Hello"}', "Hello"],
  [JSON.stringify({ reply: JSON.stringify({ innerMonologue: "SECRET", reply: "Hello" }) }), "Hello"],
  [JSON.stringify({ reply: '{"asked": "for"}' }), '{"asked": "for"}'],
  ['{"reply": ["Hello", "there"]}', "Hello\nthere"],
  ["**Inner Monologue:** SECRET\nmore SECRET\nMood: calm\nReply: Hello\n\nthere", "Hello\n\nthere"],
  ["innerMonologue: SECRET\n\nHello", "Hello"],
])("falls back from %j", (written, said) => {
  const { shown, text } = play(written.split(""));
  expect(text).toBe(said);
  expect(shown.filter((one) => !said.startsWith(one))).toEqual([]);
});

const PLAIN = JSON.stringify({ innerMonologue: "SECRET", mood: "happy", reply: "Hello" });

test.each([
  "{“innerMonologue”: “SECRET”, “mood”: “happy”, “reply”: “Hello”}",
  '{"reply": "Hello”, "innerMonologue": "SECRET", "mood": "happy"}',
  '｛"innerMonologue"："SECRET"，"mood"："happy"，"reply"："Hello"｝',
  JSON.stringify(PLAIN),
  JSON.stringify({ reply: `\`\`\`json\n${PLAIN}\n\`\`\`` }),
  "<innerMonologue>SECRET</innerMonologue><mood>happy</mood><reply>Hello</reply>",
  "<inner_monologue>SECRET</inner_monologue>\n<mood>happy</mood>\nHello",
])("%j is read as a structure, and gives no thought away wherever it is cut", (written) => {
  const { shown, text, aside } = play(written.split(""));
  expect([text, aside.mood]).toEqual(["Hello", "happy"]);
  const cut = shown.map((_, at) => play([written.slice(0, at)], { cutShort: true }).text);
  expect([...shown, ...cut].join()).not.toContain("SEC");
});

test("words that only look like a field are left alone", () => {
  const said = "Use <mood> tags. Or else, “mood”: calm.";
  expect(play([JSON.stringify({ reply: said })]).text).toBe(said);
  expect(play([said]).text).toBe(said);
});

test("an admin's fields keep their types, and the steps of a reply add up", () => {
  const fields = [
    { name: "plan", type: "text", thought: true },
    { name: "trust", type: "number", thought: false },
  ];
  const steps = [
    '{"plan": "Ask", "trust": 1, "mood": "x", "reply": ""}',
    '{"plan": "Tell", "trust": 7, "reply": "Hi"}',
  ];
  expect(joinAsides(steps.map((step) => play([step], { fields }).aside))).toEqual({
    fields: { trust: 7 },
    thoughts: { fields: { plan: "Ask\n\nTell" } },
  });
});

test("a mood selects the picture that it names", () => {
  const found = ["HAPPY", "quietly happy", "happy, tired", "not happy", "not very happy", "unhappy", ""];
  expect(found.map((mood) => Boolean(faceFor(mood, faces)))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});
