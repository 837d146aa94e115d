import { expect, test } from "vitest";
import { plainItem } from "../context/item.ts";
import { describeFiles } from "./describe-files.ts";

const cat = { id: "cat", name: "cat.png", mediaType: "image/png", bytes: 9 };
const sent = { vision: true, ids: ["cat"] };
const none = { vision: true, ids: [] };

test.each([
  ["user", {}, sent, true, null],
  ["user", {}, undefined, null, null],
  ["user", {}, { vision: false, ids: [] }, false, "This model is not set to see images."],
  ["user", {}, none, false, "It could not be loaded."],
  ["user", { withheld: "too-many" }, sent, false, "The conversation has too many images."],
  ["user", { mediaType: null }, none, false, "It is not an image."],
  ["assistant", {}, sent, false, "A model takes no images in its own messages."],
])("a file from the %s with %j, given %j, is seen: %s", (role, details, images, seen, whyNot) => {
  const item = plainItem(role, "", [{ ...cat, ...details }]);
  expect(describeFiles(item, images)).toMatchObject([{ name: "cat.png", seen, whyNot }]);
});
