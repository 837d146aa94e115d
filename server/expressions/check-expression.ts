import { and, eq, inArray } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { personas, spaces } from "../../db/schema/index.ts";
import { found, TroupeError } from "../errors.ts";
import { usableIn } from "../personas/usable-persona.ts";
import { loadCollection, type StoredExpression } from "./collection.ts";
import { nameKey } from "./expression-names.ts";
import type { ExpressionChanges } from "./expression-schema.ts";

const MAX_CUSTOM = 500;

/** Checks a new custom expression, or the changes to one, against the rest of its space. */
export async function checkExpression(
  tx: Queryable,
  spaceId: string,
  { name, personaIds }: ExpressionChanges,
  before?: StoredExpression,
) {
  // The lock keeps two admins from taking one name at once.
  found(await tx.select().from(spaces).where(eq(spaces.id, spaceId)).for("no key update"), "server");
  const others = (await loadCollection(tx, spaceId)).stickers.filter((row) => row.id !== before?.id);
  if (!before && others.filter((row) => !row.platformId).length >= MAX_CUSTOM) {
    throw new TroupeError(
      "too_large",
      `A server can have ${MAX_CUSTOM} custom expressions. Delete one first.`,
    );
  }
  const namesake =
    name && name !== before?.name && others.find((row) => nameKey(row.callName) === nameKey(name));
  if (namesake) {
    throw new TroupeError(
      "conflict",
      `There is already a sticker called “${namesake.callName}”. Pick another name.`,
    );
  }

  // A deleted persona may stay on the list, since its deletion can be undone.
  const added = [...new Set(personaIds)].filter((id) => !before?.personaIds?.includes(id));
  if ((await tx.$count(personas, and(inArray(personas.id, added), usableIn(spaceId)))) < added.length) {
    throw new TroupeError(
      "not_found",
      "One of those personas is not in this server. Reload, and pick again.",
    );
  }
}
