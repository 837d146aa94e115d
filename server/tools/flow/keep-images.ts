import { toolImages } from "../../../db/schema/index.ts";
import type { Sources } from "../../context/index.ts";
import { found, TroupeError } from "../../errors.ts";
import { convertImage, MAX_IMAGE_BYTES, requirePicture } from "../../files/images.ts";
import type { ToolContext } from "../tool.ts";

const MOST_IMAGES = 4;
const LONGEST_SIDE = 2048;

/** Encloses a tool's images with the reply, and returns what the model is told of them. */
export async function keepImages(images: Uint8Array[], sources: Sources, context: ToolContext) {
  const { services, setting, enclosures } = context;
  const kept = [...(enclosures.imageIds ?? [])];
  const before = kept.length;
  for (const bytes of images) {
    const content = kept.length < MOST_IMAGES ? await asPicture(bytes) : undefined;
    if (!content) continue;
    const rows = await services.db
      .insert(toolImages)
      .values({
        ...{ runId: setting.run.id, mediaType: "image/webp", content },
        ...{ sourceMessageIds: [setting.run.triggerId], sourcePersonIds: sources.personIds },
      })
      .returning({ id: toolImages.id });
    kept.push(found(rows, "image").id);
  }
  if (kept.length > 0) enclosures.imageIds = kept;
  const added = kept.length - before;
  const lost =
    added < images.length ? ` The others were unreadable, or past the limit of ${MOST_IMAGES}.` : "";
  return `Images that will be posted with your reply: ${added} of ${images.length}.${lost}`;
}

/** Encoded afresh, so that nothing but the picture is passed on. */
async function asPicture(bytes: Uint8Array) {
  if (bytes.length > MAX_IMAGE_BYTES) return undefined;
  try {
    requirePicture(bytes);
    return await convertImage(bytes, (image) =>
      image
        .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true })
        .webp({ quality: 90 }),
    );
  } catch (error) {
    if (error instanceof TroupeError) return undefined;
    throw error;
  }
}
