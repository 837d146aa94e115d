import { eq, inArray } from "drizzle-orm";
import { files, messages, type StoredAttachment } from "../../db/schema/index.ts";
import { rewriteJournal } from "../memory/journal/write-journal.ts";
import type { IncomingMessage } from "../runs/inbox.ts";
import type { Services } from "../services.ts";
import { wordsOf } from "./from-incoming.ts";
import { lockLogged } from "./lock-logged.ts";

/** A link's query holds a signature, which is renewed with each event. */
const sameFile = (a: StoredAttachment, b: StoredAttachment) => a.url.split("?")[0] === b.url.split("?")[0];

/** Brings a logged message up to date. It never starts a run. */
export async function logEdit(
  services: Services,
  platform: string,
  incoming: IncomingMessage,
  editedAt: Date | null,
) {
  // The outbox logs what the bot says, and a part is not the whole of it.
  if (incoming.author.kind === "self") return;
  await services.db.transaction(async (tx) => {
    const [stored] = await lockLogged(tx, platform, incoming.channelId, [incoming.id]);
    if (!stored || (stored.editedAt && (!editedAt || editedAt < stored.editedAt))) return;

    const now = wordsOf(incoming);
    const attachments = now.attachments.map((file) => {
      const known = stored.attachments.find((old) => sameFile(old, file));
      return known ? { ...known, url: file.url } : file;
    });
    const { reactions, answers } = stored.extras;
    await tx
      .update(messages)
      .set({ ...now, attachments, extras: { ...now.extras, reactions, answers }, editedAt })
      .where(eq(messages.id, stored.id));
    if (now.content !== stored.content) await rewriteJournal(services, tx, { ...now, id: stored.id });

    const removed = stored.attachments.filter((old) => !attachments.some(({ id }) => id === old.id));
    if (removed.length > 0)
      await tx.delete(files).where(
        inArray(
          files.id,
          removed.map(({ id }) => id),
        ),
      );
  });
}
