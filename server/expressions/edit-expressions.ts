import { and, eq, inArray, isNull, lt, sql } from "drizzle-orm";
import { expressions, files } from "../../db/schema/index.ts";
import { hasRole, requireRole } from "../accounts/actor.ts";
import { found, TroupeError, unconflicted } from "../errors.ts";
import type { Caller, Services } from "../services.ts";
import { checkExpression } from "./check-expression.ts";
import type { ExpressionChanges } from "./expression-schema.ts";

export async function updateExpression(
  caller: Caller,
  { id, version, changes }: { id: string; version: number; changes: ExpressionChanges },
) {
  const before = await findOwnExpression(caller, id);
  const { link, ...fields } = changes;
  if (before.platformId && (fields.name !== undefined || fields.personaIds)) {
    throw new TroupeError(
      "invalid",
      "Only a custom expression can be renamed here, or kept for some personas. Add this picture as one.",
    );
  }
  if (link !== undefined && before.kind !== "link") {
    throw new TroupeError("invalid", "A picture cannot become a link. Add the link as a new expression.");
  }
  const relinked = link !== undefined && link !== before.url;
  const relabelled = fields.emotion !== undefined || fields.description !== undefined;

  return caller.db.transaction(async (tx) => {
    await checkExpression(tx, before.spaceId, changes, before);
    const updated = await tx
      .update(expressions)
      .set({
        ...fields,
        ...(relinked && { url: link, rejection: null }),
        ...(relabelled && { labelledByModel: false, labelProblem: null }),
        version: version + 1,
      })
      .where(and(eq(expressions.id, id), eq(expressions.version, version), isNull(expressions.deletedAt)))
      .returning({ id: expressions.id, version: expressions.version });
    return unconflicted(updated, `“${before.name}”`);
  });
}

/** Forgets that the platform refused it or its picture, so that it is tried again. */
export async function clearRejection(caller: Caller, { id }: { id: string }) {
  await findOwnExpression(caller, id);
  await caller.db
    .update(expressions)
    .set({ rejection: null, pictureProblem: null })
    .where(eq(expressions.id, id));
}

export async function deleteExpression(caller: Caller, { id }: { id: string }) {
  const { name, platformId } = await findOwnExpression(caller, id);
  if (platformId) {
    throw new TroupeError(
      "invalid",
      `“${name}” belongs to the server itself. Turn it off here, or delete it in the server's own settings.`,
    );
  }
  await caller.db
    .update(expressions)
    .set({ deletedAt: new Date(), labelling: null })
    .where(eq(expressions.id, id));
}

export async function restoreExpression(caller: Caller, { id }: { id: string }) {
  await findOwnExpression(caller, id);
  await caller.db.update(expressions).set({ deletedAt: null }).where(eq(expressions.id, id));
}

/** A deletion can be undone for a day. */
export async function purgeDeletedExpressions({ db }: Services) {
  await db.transaction(async (tx) => {
    const purged = await tx
      .delete(expressions)
      .where(lt(expressions.deletedAt, sql`now() - interval '1 day'`))
      .returning({ fileId: expressions.fileId });
    const fileIds = purged.flatMap(({ fileId }) => fileId ?? []);
    await tx.delete(files).where(inArray(files.id, fileIds));
  });
}

async function findOwnExpression({ db, actor }: Caller, id: string) {
  const rows = await db.select().from(expressions).where(eq(expressions.id, id));
  const expression = found(
    rows.filter((row) => hasRole(actor, row.spaceId, "member")),
    "expression",
  );
  requireRole(actor, expression.spaceId, "admin");
  return expression;
}
