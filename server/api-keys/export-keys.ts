import { asc, eq } from "drizzle-orm";
import { apiKeys, spaces } from "../../db/schema/index.ts";
import type { Caller } from "../services.ts";

/** The caller's keys for the file of their own data. No part of a secret is in it. */
export function exportKeys({ db, actor }: Caller) {
  const { name, role, createdAt, expiresAt, lastUsedAt } = apiKeys;
  return db
    .select({ name, server: spaces.name, role, createdAt, expiresAt, lastUsedAt })
    .from(apiKeys)
    .innerJoin(spaces, eq(spaces.id, apiKeys.spaceId))
    .where(eq(apiKeys.personId, actor.personId))
    .orderBy(asc(createdAt));
}
