import { and, asc, eq, isNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { channels } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import type { Caller } from "../services.ts";

/** The channels of a space that can be its log of thoughts. */
export const thoughtChannels = (db: Queryable, spaceId: string) =>
  db
    .select({ id: channels.id, name: channels.name })
    .from(channels)
    .where(and(eq(channels.spaceId, spaceId), eq(channels.kind, "channel"), isNull(channels.removedAt)))
    .orderBy(asc(channels.position), asc(channels.name));

export async function listThoughtChannels({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "admin");
  return thoughtChannels(db, spaceId);
}
