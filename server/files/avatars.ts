import { and, eq, lt, not, notExists, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { files, personas, personaVersions } from "../../db/schema/index.ts";
import { hasRole, requireRole } from "../accounts/actor.ts";
import { found } from "../errors.ts";
import type { Caller, Services } from "../services.ts";
import { findSpace } from "../spaces/find-space.ts";
import { convertImage, requirePicture } from "./images.ts";

export const avatarUrl = (fileId: string | null) => fileId && `/api/avatars/${fileId}`;

const shapeAvatar = (bytes: Uint8Array) =>
  convertImage(bytes, (image) => image.resize(512, 512, { position: "top" }).webp());

/** Turns a stranger's bytes into what `insertAvatar` takes. It is slow, so call it outside a transaction. */
export async function prepareAvatar(bytes: Uint8Array) {
  requirePicture(bytes);
  return shapeAvatar(bytes);
}

export async function insertAvatar(db: Queryable, spaceId: string, content: Buffer) {
  const stored = await db
    .insert(files)
    .values({ spaceId, purpose: "avatar", mediaType: "image/webp", content })
    .returning({ id: files.id });
  return found(stored, "picture").id;
}

/** For Troupe's own pictures, which may be drawings. */
export async function storeAvatar(db: Queryable, spaceId: string, bytes: Uint8Array) {
  return insertAvatar(db, spaceId, await shapeAvatar(bytes));
}

/** `read` is called only once the caller's right to upload is clear. */
export async function uploadAvatar({ db, actor }: Caller, spaceId: string, read: () => Promise<Uint8Array>) {
  requireRole(actor, spaceId, "admin");
  await findSpace(db, spaceId);
  const id = await insertAvatar(db, spaceId, await prepareAvatar(await read()));
  return { id, url: avatarUrl(id) };
}

/** Whether some version of such a persona had the file as a mood's picture. Its messages from then still wear it. */
const wasFaceOf = (persona: SQL) => sql`${files.id}::text in (
  select face ->> 'fileId' from ${personaVersions}
  join ${personas} on ${personas.id} = ${personaVersions.personaId},
  json_array_elements(${personaVersions.fields} -> 'faces') face where ${persona})`;

export async function readAvatar({ db, actor }: Caller, id: string) {
  const rows = await db
    .select({
      spaceId: files.spaceId,
      mediaType: files.mediaType,
      content: files.content,
      shared: personas.shared,
    })
    .from(files)
    .leftJoin(personas, eq(personas.avatarId, files.id))
    .where(and(eq(files.id, id), eq(files.purpose, "avatar")));
  const open = rows.filter((row) => row.shared || hasRole(actor, row.spaceId, "member"));
  const isSharedFace = () => db.$count(files, and(eq(files.id, id), wasFaceOf(sql`${personas.shared}`)));
  return found(open.length === 0 && rows.length > 0 && (await isSharedFace()) ? rows : open, "picture");
}

/** An upload waits a day for its form to be saved. A picture that a persona once wore stays for its history. */
export async function removeUnusedAvatars({ db }: Services) {
  await db
    .delete(files)
    .where(
      and(
        eq(files.purpose, "avatar"),
        lt(files.createdAt, sql`now() - interval '1 day'`),
        notExists(db.select().from(personas).where(eq(personas.avatarId, files.id))),
        not(wasFaceOf(sql`true`)),
        notExists(db.select().from(personaVersions).where(eq(personaVersions.avatarId, files.id))),
      ),
    );
}
