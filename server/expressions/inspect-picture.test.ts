import sharp from "sharp";
import { expect, test } from "vitest";
import { square } from "../../e2e/support/expression-gallery.ts";
import { inspectPicture } from "./inspect-picture.ts";

test.each(["gif", "webp"] as const)("an animated %s is kept as it is", async (format) => {
  const frames = await Promise.all([square().png().toBuffer(), square().negate().png().toBuffer()]);
  const content = await sharp(frames, { join: { animated: true } })
    .toFormat(format)
    .toBuffer();
  expect(await sharp(content).metadata()).toMatchObject({ pages: 2 });
  expect(await inspectPicture(content)).toEqual({ mediaType: `image/${format}`, content });
});

test("a photo loses its metadata", async () => {
  const photo = await square()
    .withExif({ IFD0: { Artist: "Ada at home" } })
    .jpeg()
    .toBuffer();
  expect(photo.includes("Ada at home")).toBe(true);
  expect((await inspectPicture(photo)).content.includes("Ada at home")).toBe(false);
});

test.each([
  ["a drawing", async () => Buffer.from("<svg xmlns='http://www.w3.org/2000/svg'/>"), /not a picture/],
  ["an empty file", async () => Buffer.alloc(0), /not a picture/],
  ["half a picture", async () => (await square().png().toBuffer()).subarray(0, 40), /damaged/],
  ["a vast picture", () => square(7100).png({ compressionLevel: 1 }).toBuffer(), /50 megapixels/],
])("%s is refused", async (_, make, reason) => {
  await expect(inspectPicture(await make())).rejects.toThrow(reason);
});
