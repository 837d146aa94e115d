import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { files, personaAssets } from "../../db/schema/index.ts";

/** A file that came with a card. It is never served by itself, only written into an export. */
export interface PersonaAsset {
  path: string;
  bytes: Uint8Array;
}

export async function insertAssets(tx: Tx, persona: { id: string; spaceId: string }, assets: PersonaAsset[]) {
  // One at a time, because together they can be larger than a statement should be.
  for (const { path, bytes } of assets) {
    const fileId = randomUUID();
    await tx.insert(files).values({
      id: fileId,
      spaceId: persona.spaceId,
      purpose: "asset",
      mediaType: "application/octet-stream",
      content: Buffer.from(bytes),
    });
    await tx.insert(personaAssets).values({ personaId: persona.id, path, fileId });
  }
}

export function readAssets(db: Queryable, personaId: string): Promise<PersonaAsset[]> {
  return db
    .select({ path: personaAssets.path, bytes: files.content })
    .from(personaAssets)
    .innerJoin(files, eq(files.id, personaAssets.fileId))
    .where(eq(personaAssets.personaId, personaId))
    .orderBy(personaAssets.path);
}
