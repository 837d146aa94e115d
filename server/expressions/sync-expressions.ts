import { isDeepStrictEqual } from "node:util";
import { and, eq, inArray } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { expressions, files, spaces } from "../../db/schema/index.ts";
import type { IncomingExpression } from "../runs/inbox.ts";
import { onPlatform } from "../spaces/find-space.ts";
import { storable } from "../text.ts";

/** The columns that are the platform's to set. */
const reported = (one: IncomingExpression) => ({
  name: storable(one.name),
  url: one.imageUrl,
  animated: one.animated,
  platformTag: one.tag && storable(one.tag),
  platformDescription: one.description && storable(one.description),
  unavailable: one.unavailable,
});

/** Makes a space's stickers or emojis those of `all`. Labels stay, and so does a rejection of one that is unchanged. */
export async function syncExpressions(
  db: Db,
  platform: string,
  platformSpaceId: string,
  kind: "sticker" | "emoji",
  all: IncomingExpression[],
) {
  await db.transaction(async (tx) => {
    const [space] = await tx.select().from(spaces).where(onPlatform(platform, platformSpaceId));
    if (!space) return;
    const ofKind = and(eq(expressions.spaceId, space.id), eq(expressions.kind, kind));
    const incoming = new Map(all.map((one) => [one.id, reported(one)]));
    const goneIds: string[] = [];
    const staleFileIds: string[] = [];

    for (const row of await tx.select().from(expressions).where(ofKind).for("update")) {
      const now = incoming.get(row.platformId ?? "");
      incoming.delete(row.platformId ?? "");
      if (row.fileId && now?.url !== row.url) staleFileIds.push(row.fileId);
      if (!now) goneIds.push(row.id);
      else if (!isDeepStrictEqual({ ...row, ...now }, { ...row })) {
        await tx
          .update(expressions)
          .set({ ...now, rejection: null, pictureProblem: null })
          .where(eq(expressions.id, row.id));
      }
    }
    const added = [...incoming].map(([platformId, fields]) => ({
      spaceId: space.id,
      kind,
      platformId,
      ...fields,
    }));
    if (added.length > 0) await tx.insert(expressions).values(added).onConflictDoNothing();
    if (goneIds.length > 0) await tx.delete(expressions).where(inArray(expressions.id, goneIds));
    if (staleFileIds.length > 0) await tx.delete(files).where(inArray(files.id, staleFileIds));
  });
}
