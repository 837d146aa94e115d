import { and, eq, inArray, isNull } from "drizzle-orm";
import { documents, files, messages, type StoredAttachment } from "../../db/schema/index.ts";
import type { ContextItem, ImageData } from "../context/index.ts";
import { isImage } from "../context/providers/resolve-media.ts";
import { isOffPlatform, type Message } from "../conversations/conversation.ts";
import { sourceColumns } from "../conversations/source-columns.ts";
import { TroupeError } from "../errors.ts";
import { MAX_IMAGE_BYTES } from "../files/images.ts";
import { fitImage, refitImage } from "../memory/attachments/fit-image.ts";
import { sourcesStand } from "../privacy/sources-stand.ts";
import { PlatformError } from "./platform.ts";
import type { Preparing } from "./preparing.ts";

const DEADLINE_MS = 20_000;

/** The prompt's images, by id. Each is fetched once and kept, since its link expires. One that fails is left out. */
export function loadImages(preparing: Preparing, items: ContextItem[]) {
  const shown = items
    .flatMap((item) => (item.role === "user" && item.media) || [])
    .filter((file) => isImage(file) && !file.withheld);
  return load(preparing, new Set(shown.map(({ id }) => id)));
}

/** For a model without vision, so that one which takes over later can see what was sent to the persona. */
export async function keepImages(preparing: Preparing, sent: readonly Message[]) {
  const pictures = sent
    .flatMap(({ attachments }) => attachments)
    .filter((file) => isImage(file) && !file.unreadable);
  await load(preparing, new Set(pictures.map(({ id }) => id)));
}

async function load(preparing: Preparing, ids: Set<string>) {
  const { services, setting, history, tape } = preparing;
  const pictures = history
    .flatMap((message) => message.attachments.map((file) => ({ message, file })))
    .filter(({ file }) => ids.has(file.id));
  const images = new Map<string, ImageData>();
  if (pictures.length === 0) return images;

  const table = isOffPlatform(setting.conversation.platform) ? documents : files;
  const kept = await services.db
    .select({ id: table.id, content: table.content })
    .from(table)
    .where(inArray(table.id, [...ids]));
  for (const { id, content } of kept)
    if (content) images.set(id, await refitImage(content, setting.cascade.values));
  if (table === documents) return images;

  const signal = AbortSignal.any([preparing.signal, AbortSignal.timeout(DEADLINE_MS)]);
  for (const { message, file } of pictures.toReversed()) {
    if (images.has(file.id) || signal.aborted) continue;
    try {
      images.set(file.id, await keepImage(preparing, message, file, signal));
    } catch (error) {
      const explained = error instanceof PlatformError || error instanceof TroupeError;
      if (!explained && !signal.aborted) throw error;
      const problem = explained ? error.message : "Fetching it took too long.";
      tape.record(
        { type: "warning", data: { problem: `The image “${file.name}” was left out. ${problem}` } },
        sourcesOf(message),
      );
      if (explained && !signal.aborted && !(error instanceof PlatformError && error.retryable)) {
        file.unreadable = true;
        await services.db
          .update(messages)
          .set({ attachments: message.attachments })
          .where(and(eq(messages.id, message.id), isNull(messages.deletedAt)));
      }
    }
  }
  return images;
}

const sourcesOf = ({ id, personId }: Message) => ({
  messageIds: [id],
  personIds: personId ? [personId] : [],
});

async function keepImage(
  { services: { db, platforms }, setting: { conversation, cascade } }: Preparing,
  message: Message,
  { id, url }: StoredAttachment,
  signal: AbortSignal,
): Promise<ImageData> {
  const original = await (await platforms.client(conversation.platform)).download(
    url,
    MAX_IMAGE_BYTES,
    signal,
  );
  const { mediaType, data } = await fitImage(original, cascade.values);
  const sources = sourcesOf(message);
  await db.transaction(async (tx) => {
    if (!(await sourcesStand(tx, sources))) return;
    await tx
      .insert(files)
      .values({
        id,
        spaceId: conversation.spaceId,
        purpose: "attachment",
        mediaType,
        content: data,
        ...sourceColumns(sources),
      })
      .onConflictDoNothing();
  });
  return { mediaType, data };
}
