import { eq, inArray } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { promptPieces, prompts } from "../../db/schema/index.ts";
import type { ContextItem } from "../context/index.ts";
import { joinRequest } from "./request-pieces.ts";
import type { PromptAccount } from "./store-prompt.ts";

/** Null when the run sent no prompt, or its prompt has expired. */
export async function loadPrompt(db: Queryable, runId: string) {
  const [prompt] = await db.select().from(prompts).where(eq(prompts.runId, runId));
  if (!prompt) return null;
  const rows = await db
    .select({ id: promptPieces.id, body: promptPieces.body })
    .from(promptPieces)
    .where(inArray(promptPieces.id, [...prompt.itemIds, ...prompt.requestIds]));
  const pieces = new Map(rows.map(({ id, body }) => [id, body.value]));

  // Only `storePrompt` writes these rows.
  const { fields, marks, ...account } = prompt.account as PromptAccount;
  const items = prompt.itemIds.flatMap((id, index) => {
    const item = pieces.get(id) as ContextItem | undefined;
    return item ? { ...item, ...marks[index] } : [];
  });
  return {
    ...account,
    items,
    body: joinRequest(
      fields,
      prompt.requestIds.map((id) => pieces.get(id)),
    ),
  };
}
