import { eq, inArray } from "drizzle-orm";
import { files, messages, type StoredAttachment } from "../../db/schema/index.ts";
import type { ContextItem, ImageData } from "../context/index.ts";
import { isImage } from "../context/providers/resolve-media.ts";
import type { Conversation, Message } from "../conversations/conversation.ts";
import { TroupeError } from "../errors.ts";
import { convertImage, MAX_IMAGE_BYTES, requirePicture } from "../files/images.ts";
import type { Services } from "../services.ts";
import { PlatformError } from "./platform.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

// Within this, every provider takes an image as it is.
const MAX_SIDE = 1568;

const DEADLINE_MS = 20_000;

interface Wanted {
  conversation: Conversation;
  history: Message[];
  items: ContextItem[];
}

/** The prompt's images, by id. Each is fetched once and kept, since its link expires. One that fails is left out. */
export async function loadImages(
  services: Services,
  wanted: Wanted,
  tape: TapeRecorder,
  runSignal: AbortSignal,
) {
  const shown = wanted.items
    .flatMap((item) => (item.role === "user" && item.media) || [])
    .filter((file) => isImage(file) && !file.withheld);
  const inPrompt = new Set(shown.map(({ id }) => id));
  const pictures = wanted.history
    .flatMap((message) => message.attachments.map((file) => ({ message, file })))
    .filter(({ file }) => inPrompt.has(file.id));
  const images = new Map<string, ImageData>();
  if (pictures.length === 0) return images;

  const kept = await services.db
    .select()
    .from(files)
    .where(
      inArray(
        files.id,
        pictures.map(({ file }) => file.id),
      ),
    );
  for (const { id, mediaType, content } of kept) images.set(id, { mediaType, data: content });

  const signal = AbortSignal.any([runSignal, AbortSignal.timeout(DEADLINE_MS)]);
  for (const { message, file } of pictures.toReversed()) {
    if (images.has(file.id) || signal.aborted) continue;
    try {
      images.set(file.id, await keepImage(services, wanted.conversation, message, file, signal));
    } catch (error) {
      const explained = error instanceof PlatformError || error instanceof TroupeError;
      if (!explained && !signal.aborted) throw error;
      const problem = explained ? error.message : "Fetching it took too long.";
      tape.record({
        type: "warning",
        data: { problem: `The image “${file.name}” was left out. ${problem}` },
      });
      if (explained && !signal.aborted && !(error instanceof PlatformError && error.retryable)) {
        file.unreadable = true;
        await services.db
          .update(messages)
          .set({ attachments: message.attachments })
          .where(eq(messages.id, message.id));
      }
    }
  }
  return images;
}

async function keepImage(
  { db, platforms }: Services,
  { platform, spaceId }: Conversation,
  message: Message,
  file: StoredAttachment,
  signal: AbortSignal,
): Promise<ImageData> {
  const original = await (await platforms.client(platform)).download(file.url, MAX_IMAGE_BYTES, signal);
  requirePicture(original);
  const content = await convertImage(original, (image) =>
    image
      .resize(MAX_SIDE, MAX_SIDE, { fit: "inside", withoutEnlargement: true })
      .flatten({ background: "white" })
      .jpeg(),
  );
  const sources = {
    sourceMessageIds: [message.id],
    sourcePersonIds: message.personId ? [message.personId] : [],
  };
  await db
    .insert(files)
    .values({ id: file.id, spaceId, purpose: "attachment", mediaType: "image/jpeg", content, ...sources })
    .onConflictDoNothing();
  return { mediaType: "image/jpeg", data: content };
}
