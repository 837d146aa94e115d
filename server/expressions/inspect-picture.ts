import { TroupeError } from "../errors.ts";
import { convertImage } from "../files/images.ts";

const FORMATS = [
  { mediaType: "image/png", signature: /^\x89PNG/ },
  { mediaType: "image/jpeg", signature: /^\xff\xd8\xff/ },
  { mediaType: "image/gif", signature: /^GIF8/ },
  { mediaType: "image/webp", signature: /^RIFF.{4}WEBP/s },
];

/** Judges by the bytes, whatever the file is called. They are kept as they are, and so is their animation. */
export async function inspectPicture(bytes: Uint8Array) {
  const content = Buffer.from(bytes);
  const head = content.toString("latin1", 0, 12);
  const mediaType = FORMATS.find(({ signature }) => signature.test(head))?.mediaType;
  if (!mediaType) {
    throw new TroupeError(
      "invalid",
      "That file is not a picture that a chat can show. Use a PNG, JPEG, WebP or GIF.",
    );
  }
  // Decoding it is what shows that it is whole, and within the limit on pixels.
  await convertImage(content, (image) => image.resize(16));

  const { default: sharp } = await import("sharp");
  // A photo can tell where it was taken.
  const isPhoto = mediaType === "image/jpeg" && (await sharp(content).metadata()).exif;
  return { mediaType, content: isPhoto ? await convertImage(content, (image) => image.jpeg()) : content };
}
