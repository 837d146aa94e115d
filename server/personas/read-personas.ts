import { and, eq, isNull, sql } from "drizzle-orm";
import { personas } from "../../db/schema/index.ts";
import { hasRole, requireRole, spacesWithRole } from "../accounts/actor.ts";
import { found } from "../errors.ts";
import { avatarUrl } from "../files/avatars.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { excerpt } from "../text.ts";
import { usableIn } from "./usable-persona.ts";

/** The personas that a space may use. Members see their faces; only admins see what they are told. */
export async function listPersonas({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "member");
  const { values } = await loadCascade(db, { spaceId });
  const rows = await db
    .select()
    .from(personas)
    .where(usableIn(spaceId))
    .orderBy(sql`lower(${personas.name})`);
  return rows.map((persona) => ({
    id: persona.id,
    name: persona.name,
    avatarUrl: avatarUrl(persona.avatarId),
    summary: hasRole(actor, spaceId, "admin")
      ? excerpt(
          persona.prompt.replace(/\{\{char\}\}|\{bot\}/gi, () => persona.name),
          160,
        )
      : "",
    shared: persona.shared,
    /** It belongs to the home space, and this is another. */
    borrowed: persona.spaceId !== spaceId,
    isDefault: persona.id === values.personaId,
    canEdit: hasRole(actor, persona.spaceId, "admin"),
  }));
}

export async function getPersona({ db, actor, home }: Caller, { id }: { id: string }) {
  const rows = await db
    .select()
    .from(personas)
    .where(and(eq(personas.id, id), isNull(personas.deletedAt)));
  const administersAny = spacesWithRole(actor, "admin").length > 0;
  const { deletedAt: _, ...persona } = found(
    rows.filter((row) => hasRole(actor, row.spaceId, "admin") || (row.shared && administersAny)),
    "persona",
  );
  return {
    ...persona,
    avatarUrl: avatarUrl(persona.avatarId),
    canEdit: hasRole(actor, persona.spaceId, "admin"),
    canShare: actor.isOwner && persona.spaceId === home.spaceId,
  };
}
