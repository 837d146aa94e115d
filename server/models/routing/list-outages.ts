import { and, asc, eq, gt, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { providerHealth, providers } from "../../../db/schema/index.ts";
import { spacesWithRole } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";

/** The providers whose latest call failed, among the owner's and those of the servers that the caller administers. */
export async function listOutages({ db, actor }: Caller) {
  const administered = spacesWithRole(actor, "admin");
  if (!actor.isOwner && administered.length === 0) return [];
  const { failures, problem, failingSince, failedAt, probeAt } = providerHealth;
  return db
    .select({
      providerId: providers.id,
      name: providers.name,
      failures,
      problem,
      failingSince,
      failedAt,
      heldBack: isNotNull(probeAt).mapWith(Boolean),
    })
    .from(providerHealth)
    .innerJoin(providers, eq(providers.id, providerHealth.providerId))
    .where(
      and(
        // One that nothing has asked for a day may long be well again.
        gt(failedAt, sql`now() - interval '1 day'`),
        actor.isOwner ? undefined : or(isNull(providers.spaceId), inArray(providers.spaceId, administered)),
      ),
    )
    .orderBy(asc(failingSince));
}
