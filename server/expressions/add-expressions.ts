import type { Queryable } from "../../db/database.ts";
import { expressions } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { checkExpression } from "./check-expression.ts";
import type { NewLink, NewUpload } from "./expression-schema.ts";
import { inspectPicture } from "./inspect-picture.ts";
import { storePicture } from "./load-picture.ts";

/** `read` is called only once the caller's right to upload is clear. */
export async function uploadExpression(
  { db, actor }: Caller,
  { spaceId, expression }: { spaceId: string; expression: NewUpload },
  read: () => Promise<Uint8Array>,
) {
  requireRole(actor, spaceId, "admin");
  const picture = await inspectPicture(await read());
  return db.transaction(async (tx) => {
    await checkExpression(tx, spaceId, expression);
    const fileId = await storePicture(tx, spaceId, picture);
    return insert(tx, { ...expression, spaceId, kind: "upload", fileId });
  });
}

export async function addLink(
  { db, actor }: Caller,
  { spaceId, expression }: { spaceId: string; expression: NewLink },
) {
  requireRole(actor, spaceId, "admin");
  const { link, ...fields } = expression;
  return db.transaction(async (tx) => {
    await checkExpression(tx, spaceId, expression);
    return insert(tx, { ...fields, spaceId, kind: "link", url: link });
  });
}

async function insert(tx: Queryable, values: typeof expressions.$inferInsert) {
  const { id, version } = expressions;
  return found(await tx.insert(expressions).values(values).returning({ id, version }), "expression");
}
