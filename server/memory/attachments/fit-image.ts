import { convertImage, requirePicture } from "../../files/images.ts";
import type { Settings } from "../../settings/settings-schema.ts";

export type ImageLimits = Pick<Settings, "imageSide" | "imageKilobytes" | "imageTypes">;

const SMALLEST_SIDE = 64;

/** From its header alone. */
export async function describeImage(bytes: Uint8Array) {
  const { default: sharp } = await import("sharp");
  const { format, width, height } = await sharp(bytes).metadata();
  return { mediaType: `image/${format}`, width, height };
}

/** Encodes a stranger's picture anew within the limits, in its own type if the model takes that. */
export async function fitImage(bytes: Uint8Array, { imageSide, imageKilobytes, imageTypes }: ImageLimits) {
  requirePicture(bytes);
  // `convertImage` explains a header that cannot be read.
  const own = await describeImage(bytes).catch(() => null);
  const smallest = (["jpeg", "webp"] as const).find((type) => imageTypes.includes(type)) ?? "png";
  let type = imageTypes.find((one) => `image/${one}` === own?.mediaType) ?? smallest;
  let side = own ? Math.min(imageSide, Math.max(own.width, own.height)) : imageSide;
  for (;;) {
    const data = await convertImage(bytes, (image) =>
      image
        .resize(side, side, { fit: "inside", withoutEnlargement: true })
        .flatten({ background: "white" })
        .toFormat(type),
    );
    const excess = data.length / (imageKilobytes * 1024);
    if (excess <= 1 || side <= SMALLEST_SIDE) return { mediaType: `image/${type}`, data };
    if (type === "png" && smallest !== "png") type = smallest;
    else side = Math.max(SMALLEST_SIDE, Math.floor((0.9 * side) / Math.sqrt(excess)));
  }
}

/** A picture that was kept under other limits is fitted again. */
export async function refitImage(data: Buffer, limits: ImageLimits) {
  const { mediaType, width, height } = await describeImage(data);
  const fits =
    Math.max(width, height) <= limits.imageSide &&
    data.length <= limits.imageKilobytes * 1024 &&
    limits.imageTypes.some((type) => `image/${type}` === mediaType);
  return fits ? { mediaType, data } : fitImage(data, limits);
}
