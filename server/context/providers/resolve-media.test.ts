import { expect, test } from "vitest";
import { plainItem } from "../item.ts";
import { resolveMediaForModel } from "./resolve-media.ts";

const cat = { id: "cat", name: "cat.png", mediaType: "image/png", bytes: 1, handle: "media_1" };
const image = { mediaType: "image/webp", data: new Uint8Array([1]) };
const resolve = (item, vision) => resolveMediaForModel([item], { vision }, new Map([["cat", image]]))[0];

test("the same item gives one model the image and another a note", () => {
  const item = plainItem("user", "Look", [cat]);
  expect(resolve(item, true)).toMatchObject({
    text: 'Look\n[Attached image media_1 "cat.png"]',
    images: [image],
  });
  expect(resolve(item, false)).toMatchObject({
    text: 'Look\n[Attached image media_1 "cat.png", which you cannot see]',
    images: [],
  });
});

test.each([
  ["an image that is missing", "user", { ...cat, id: "gone" }, "which could not be loaded"],
  ["another kind of file", "user", { ...cat, id: "pdf", mediaType: null }, "[Attached file"],
  ["the persona's own image", "assistant", cat, "which you cannot see"],
])("%s becomes a note", (_, role, file, note) => {
  expect(resolve(plainItem(role, "", [file]), true)).toMatchObject({
    text: expect.stringContaining(note),
    images: [],
  });
});
