import { hasRole } from "../accounts/actor.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { type StoredExpression, selectExpression } from "./collection.ts";
import { hasPicture } from "./eligibility.ts";
import { loadPicture } from "./load-picture.ts";

export const appearanceOf = (row: StoredExpression) => ({
  pictureUrl: hasPicture(row) ? `/api/expressions/${row.id}/picture` : null,
  link: row.kind === "link" ? row.url : null,
});

/** How a chat shows an expression that was sent. */
export async function viewExpression(caller: Caller, { id }: { id: string }) {
  return appearanceOf(await findVisible(caller, id));
}

export async function readExpressionPicture(caller: Caller, id: string, signal: AbortSignal) {
  return loadPicture(caller, await findVisible(caller, id), signal);
}

async function findVisible({ db, actor }: Caller, id: string) {
  const rows = await selectExpression(db, id);
  return found(
    rows.filter((row) => hasRole(actor, row.spaceId, "member")),
    "expression",
  );
}
