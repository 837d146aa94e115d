import { and, eq, isNotNull, isNull } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { documents } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import { found, TroupeError } from "../../errors.ts";
import { findUsablePersona } from "../../personas/usable-persona.ts";
import type { Caller } from "../../services.ts";
import { channelPath, isAgeRestricted } from "../../spaces/channel-path.ts";
import { reachOfActor, withinReach } from "../audience/reach.ts";
import { DOCUMENT_COLUMNS } from "./document.ts";
import type { DocumentScope } from "./document-schema.ts";

/** Admins change documents. Moderators may read those within their reach. */
export async function findDocument(
  caller: Caller,
  id: string,
  least: "moderator" | "admin",
  deleted = false,
) {
  const select = () => caller.db.select(DOCUMENT_COLUMNS).from(documents);
  const it = and(
    eq(documents.id, id),
    eq(documents.kind, "document"),
    (deleted ? isNotNull : isNull)(documents.deletedAt),
  );
  const { spaceId } = found(await select().where(it), "document");
  requireRole(caller.actor, spaceId, least);
  const reach = await reachOfActor(caller, spaceId);
  return found(await select().where(and(it, withinReach(reach, documents))), "document");
}

/** The columns that say where a document is used. It refuses a channel or a persona of another space. */
export async function scopeColumns(db: Queryable, spaceId: string, { channelId, personaId }: DocumentScope) {
  if (personaId) await findUsablePersona(db, spaceId, personaId);
  const path = channelId ? await channelPath(db, spaceId, channelId) : [];
  if (path.at(-1)?.kind === "category")
    throw new TroupeError("invalid", "A category has no talk of its own. Pick one of its channels.");
  return { channelId, personaId, ageRestricted: isAgeRestricted(path) };
}
