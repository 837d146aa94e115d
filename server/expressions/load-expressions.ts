import type { Queryable } from "../../db/database.ts";
import type { Expression } from "../context/index.ts";
import { loadCollection, type NamedExpression } from "./collection.ts";
import { maySend, type Sender } from "./eligibility.ts";

/** Until it is labelled, the platform's own words stand in. */
export const toExpression = (row: NamedExpression): Expression => ({
  name: row.callName,
  emotion: row.emotion || row.platformTag,
  description: row.description || row.platformDescription,
});

/** What this persona may send by this outlet. */
export async function loadExpressions(db: Queryable, { spaceId, ...sender }: Sender & { spaceId: string }) {
  const { stickers, emojis } = await loadCollection(db, spaceId);
  const offer = (rows: NamedExpression[]) => rows.filter((row) => maySend(row, sender)).map(toExpression);
  return { stickers: offer(stickers), emojis: offer(emojis) };
}
