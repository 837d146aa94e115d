import { eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { expressions } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import type { OutgoingPart } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import { excerpt } from "../text.ts";
import { selectExpression } from "./collection.ts";
import { canGoOut, goesAsPicture, type Outlet } from "./eligibility.ts";
import { loadPicture } from "./load-picture.ts";

/** The message that carries a chosen expression, or null if it can no longer be sent. */
export async function expressionPart(
  services: Services,
  { id, ...outlet }: Outlet & { id: string },
  signal: AbortSignal,
): Promise<Pick<OutgoingPart, "text" | "stickerId" | "file"> | null> {
  const [row] = await selectExpression(services.db, id);
  if (!row || !canGoOut(row, outlet)) return null;
  if (row.kind === "link") return row.url ? { text: row.url } : null;
  if (!goesAsPicture(row, outlet)) return row.platformId ? { text: "", stickerId: row.platformId } : null;
  try {
    const { mediaType, content } = await loadPicture(services, row, signal);
    const stem = row.name.replace(/[^\w-]+/g, "-").replace(/^-|-$/g, "") || "sticker";
    return {
      text: "",
      file: { name: `${stem}.${mediaType.replace("image/", "")}`, mediaType, bytes: content },
    };
  } catch (error) {
    if (error instanceof TroupeError) return null;
    throw error;
  }
}

/** No persona is offered it again until it changes, or an admin clears this. */
export async function recordRejection(db: Queryable, id: string, reason: string) {
  await db
    .update(expressions)
    .set({ rejection: excerpt(reason, 500) })
    .where(eq(expressions.id, id));
}
