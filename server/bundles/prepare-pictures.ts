import { TroupeError } from "../errors.ts";
import { MAX_EXPRESSION_BYTES } from "../expressions/expression-schema.ts";
import { inspectPicture } from "../expressions/inspect-picture.ts";
import { prepareAvatar } from "../files/avatars.ts";
import { filesNamedIn } from "./bundle-files.ts";
import type { Bundle } from "./bundle-schema.ts";

export type Pictures = Awaited<ReturnType<typeof preparePictures>>;

/** Checks every picture as an upload is checked. It is slow, so call it before the transaction. */
export async function preparePictures(bundle: Bundle, signal: AbortSignal) {
  /** Why a picture is left out, by its id. */
  const problems = new Map<string, string>();
  async function prepareEach<Picture>(ids: string[], prepare: (bytes: Uint8Array) => Promise<Picture>) {
    const prepared = new Map<string, Picture>();
    for (const id of new Set(ids)) {
      signal.throwIfAborted();
      const bytes = bundle.files.get(id);
      try {
        if (bytes) prepared.set(id, await prepare(bytes));
      } catch (error) {
        if (!(error instanceof TroupeError)) throw error;
        problems.set(id, error.message);
      }
    }
    return prepared;
  }
  const named = filesNamedIn(bundle);
  return {
    portraits: await prepareEach(named.portraits, preparePortrait),
    stickers: await prepareEach(named.stickers, prepareSticker),
    whyNot: (id: string) => problems.get(id) ?? "The file comes without it.",
  };
}

/** One that Troupe made keeps its bytes. Encoding it again would blur it with each move, and make it seem changed. */
async function preparePortrait(bytes: Uint8Array) {
  const shaped = await prepareAvatar(bytes);
  const { default: sharp } = await import("sharp");
  const { format, width, height, pages, exif, xmp } = await sharp(bytes).metadata();
  const isOurs = format === "webp" && width === 512 && height === 512 && !pages && !exif && !xmp;
  return isOurs && bytes.length <= 512 * 512 * 4 ? Buffer.from(bytes) : shaped;
}

function prepareSticker(bytes: Uint8Array) {
  if (bytes.length <= MAX_EXPRESSION_BYTES) return inspectPicture(bytes);
  throw new TroupeError("too_large", `An expression may have ${MAX_EXPRESSION_BYTES / 1024 / 1024} MB.`);
}
