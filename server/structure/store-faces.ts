import { and, eq, inArray } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { files } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { insertAvatar } from "../files/avatars.ts";
import type { PreparedFace } from "./card-faces.ts";
import type { Face } from "./structure-schema.ts";

export async function insertFaces(db: Queryable, spaceId: string, prepared: PreparedFace[]) {
  const faces: Face[] = [];
  for (const { mood, picture } of prepared)
    faces.push({ mood, fileId: await insertAvatar(db, spaceId, picture) });
  return faces;
}

export async function loadFaces(db: Queryable, faces: Face[]): Promise<PreparedFace[]> {
  if (faces.length === 0) return [];
  const rows = await db
    .select()
    .from(files)
    .where(
      inArray(
        files.id,
        faces.map(({ fileId }) => fileId),
      ),
    );
  return faces.flatMap(({ mood, fileId }) =>
    rows.filter(({ id }) => id === fileId).map(({ content }) => ({ mood, picture: content })),
  );
}

/** Refuses a picture that is not one of this space's. */
export async function checkFaces(db: Queryable, spaceId: string, faces: Face[]) {
  const ids = [...new Set(faces.map(({ fileId }) => fileId))];
  if (ids.length === 0) return;
  const own = and(inArray(files.id, ids), eq(files.spaceId, spaceId), eq(files.purpose, "avatar"));
  const rows = await db.select({ id: files.id }).from(files).where(own);
  found(rows.length === ids.length ? rows : [], "picture");
}
