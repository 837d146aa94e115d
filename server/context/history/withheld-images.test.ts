import { expect, test } from "vitest";
import { describeDecision, explainPrefixBreak, resolveMediaForModel } from "../index.ts";
import { build, chat } from "../test-chat.ts";

const image = (id, more = {}) => ({ id, name: `${id}.png`, mediaType: "image/png", bytes: 1, ...more });
const gallery = (length, input = {}) =>
  build({
    messages: chat(
      ...Array.from({ length }, (_, index) => [
        `${index % 2 ? "Ada" : "Bo"}: look`,
        { media: [image(`f${index}`)] },
      ]),
    ),
    ...input,
  });
const marks = ({ turn }) => turn.flatMap((item) => item.media ?? []).map(({ withheld }) => withheld);
const expected = (gone, shown) => [...Array(gone).fill("too-many"), ...Array(shown).fill(undefined)];

test.each([
  [20, 0],
  [21, 10],
  [30, 10],
  [31, 20],
])("of %i images, the oldest %i are withheld", (length, gone) => {
  expect(marks(gallery(length))).toEqual(expected(gone, length - gone));
});

test("a withheld image is not counted or sent, and the model and the run are told why", () => {
  const context = gallery(21);
  const loaded = new Map([["f0", { mediaType: "image/png", data: new Uint8Array(1) }]]);
  const oldest = resolveMediaForModel(context.turn, { vision: true }, loaded).find(
    ({ key }) => key === "message:m0",
  );
  expect(oldest).toMatchObject({ images: [], text: expect.stringContaining("room for newer images") });
  expect(oldest.tokens).toBeLessThan(50);
  expect(context.decisions.map(describeDecision)).toEqual([expect.stringContaining("10 older images")]);
});

test("the prefix breaks only when a batch goes, and that is named", () => {
  const cause = (length) => explainPrefixBreak(gallery(length).turn, gallery(length + 1).turn).cause;
  expect([19, 20, 21, 29, 30].map(cause)).toEqual(["nothing", "images", "nothing", "nothing", "images"]);
});

test("the message being answered keeps as many images as it can", () => {
  const media = (prefix, length) => Array.from({ length }, (_, index) => image(prefix + index));
  const messages = chat(["Bo: old", { media: media("a", 3) }], ["Ada: new", { media: media("b", 18) }]);
  expect(marks(build({ messages }))).toEqual(expected(3, 18));
});

test("a model without vision has no limit to meet", () => {
  const model = { contextWindow: 9000, maxOutputTokens: 0, vision: false };
  expect(marks(gallery(21, { model }))).toEqual(expected(0, 21));
});

test("an image that is known to be unreadable is marked and not counted", () => {
  const context = build({ messages: chat(["Ada: look", { media: [image("f", { unreadable: true })] }]) });
  expect(marks(context)).toEqual(["unreadable"]);
  expect(context.turn.at(-1).tokens).toBeLessThan(50);
  expect(context.decisions).toEqual([{ kind: "images-withheld", reason: "unreadable", images: 1 }]);
  expect(resolveMediaForModel(context.turn, { vision: true }).at(-1).text).toContain("could not be loaded");
});
