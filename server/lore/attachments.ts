import { and, eq, inArray, isNull, or } from "drizzle-orm";
import type { z } from "zod";
import type { Queryable } from "../../db/database.ts";
import { channels, lorebookLinks, personas } from "../../db/schema/index.ts";
import { findUsablePersona, usableIn } from "../personas/usable-persona.ts";
import type { Caller } from "../services.ts";
import { channelPath } from "../spaces/channel-path.ts";
import { findLorebook } from "./find-lorebook.ts";
import type { attachmentSchema } from "./lorebook-schema.ts";

type Attachment = z.infer<typeof attachmentSchema>;

export async function attachLorebook(caller: Caller, { id, personaId, channelId }: Attachment) {
  const { db } = caller;
  const { spaceId } = await findLorebook(caller, id);
  if (personaId) await findUsablePersona(db, spaceId, personaId);
  if (channelId) await channelPath(db, spaceId, channelId);
  await db.insert(lorebookLinks).values({ lorebookId: id, personaId, channelId }).onConflictDoNothing();
}

export async function detachLorebook(caller: Caller, { id, personaId, channelId }: Attachment) {
  await findLorebook(caller, id);
  await caller.db
    .delete(lorebookLinks)
    .where(
      and(
        eq(lorebookLinks.lorebookId, id),
        personaId ? eq(lorebookLinks.personaId, personaId) : isNull(lorebookLinks.personaId),
        channelId ? eq(lorebookLinks.channelId, channelId) : isNull(lorebookLinks.channelId),
      ),
    );
}

/** Where some books of a space apply. A persona or channel that has gone is left out. */
export async function listAttachments(db: Queryable, spaceId: string, bookIds: string[]) {
  const rows = await db
    .select({
      bookId: lorebookLinks.lorebookId,
      personaId: personas.id,
      personaName: personas.name,
      channelId: channels.id,
      channelName: channels.name,
      channelKind: channels.kind,
    })
    .from(lorebookLinks)
    .leftJoin(personas, eq(personas.id, lorebookLinks.personaId))
    .leftJoin(channels, eq(channels.id, lorebookLinks.channelId))
    .where(
      and(
        inArray(lorebookLinks.lorebookId, bookIds),
        isNull(channels.removedAt),
        or(isNull(personas.id), usableIn(spaceId)),
      ),
    )
    .orderBy(personas.name, channels.name);
  return rows.map(({ personaName, channelName, channelKind, ...ids }) => ({
    ...ids,
    kind: ids.personaId ? ("persona" as const) : (channelKind ?? ("server" as const)),
    name: personaName ?? channelName ?? "Whole server",
  }));
}
