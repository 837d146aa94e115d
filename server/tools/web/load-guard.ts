import type { Queryable } from "../../../db/database.ts";
import { allowedAddresses } from "../../../db/schema/index.ts";
import { type Guard, guardedFetch } from "./guarded-fetch.ts";

/** The guard with the owner's exceptions as they are now. `allowed` adds to them. */
export async function loadGuardedFetch(db: Queryable, guard: Partial<Guard> = {}) {
  const [owners] = await db.select().from(allowedAddresses);
  return guardedFetch({ ...guard, allowed: [...(owners?.entries ?? []), ...(guard.allowed ?? [])] });
}
